"""Chromium against a real server. Anything that the browser complains of fails the test."""

import re
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import missing, require_program
from tests.support.server import PASSWORD

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`))"""
_PATIENCE_MS = 20_000

expect.set_options(timeout=_PATIENCE_MS)


@contextmanager
def chromium():
    program = require_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@cache
def _axe_source():
    return AXE.read_text(encoding="utf-8") if AXE.exists() else missing("axe-core")


def axe_violations(page):
    """The serious and the critical ones."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    return [
        f"{each['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]


def check_accessible(page):
    violations = axe_violations(page)
    assert not violations, "\n".join(violations)


def modal(page, name=None):
    """The open one. Toasts have its role too, and so has a dialog that is still closing."""
    return page.get_by_role("dialog", name=name).and_(page.locator("[data-open]"))


def expect_no_modal(page):
    """Not even a closing one, which still holds its text and may hide the page behind it."""
    expect(page.locator("[role=dialog]:is([data-open], [data-closed])")).to_have_count(0)


def expect_focus_in(locator):
    """Before keys that count only there. A modal takes the focus a frame after it shows."""
    expect(locator.and_(locator.page.locator(":focus-within"))).to_be_visible()


class Visitor:
    """One browser profile. `page` is its first tab, and paths start from the server's root."""

    def __init__(self, browser, url, **options):
        self.url, self._complaints, self._allowed = url, [], []
        options = {"viewport": DESKTOP, "reduced_motion": "reduce", **options}
        self.context = browser.new_context(base_url=url, **options)
        self.context.set_default_timeout(_PATIENCE_MS)
        self.context.add_init_script(_REPORT_VIOLATIONS)
        self.context.on("console", self._on_console)
        self.context.on("weberror", lambda error: self._complaints.append(str(error.error)))
        self.context.on("request", self._on_request)
        self.page = self.context.new_page()

    def sign_in(self, email, password=PASSWORD):
        """Without the form. The next page that it opens is signed in."""
        body = {"email": email, "password": password, "cookie": True}
        answer = self.context.request.post("/api/v1/auth/login", data=body)
        assert answer.ok, answer.text()
        self.page.goto("/docs")
        self.page.evaluate("localStorage.setItem('byleave.signed-in', 'yes')")

    def allow(self, pattern):
        """For a failure that the test causes, such as `status of 409`: browsers log them all."""
        self._allowed.append(re.compile(pattern))

    def complaints(self):
        return [
            each
            for each in self._complaints
            if not any(allowed.search(each) for allowed in self._allowed)
        ]

    def _on_console(self, message):
        source = message.location.get("url", "")
        # The browser asks for an icon by itself on /docs, which names none.
        if message.type == "error" and not source.endswith("/favicon.ico"):
            self._complaints.append(f"{message.text} ({source})")

    def _on_request(self, request):
        if not request.url.removeprefix("blob:").startswith(f"{self.url}/"):
            self._complaints.append(f"A request went to another host: {request.url}")


class SharedBrowser:
    """Started for the first test that needs it, and kept until `stop`."""

    def __init__(self):
        self._cleanup, self._running = ExitStack(), None

    def get(self):
        self._running = self._running or self._cleanup.enter_context(chromium())
        return self._running

    def stop(self):
        self._running = None
        self._cleanup.close()


@pytest.fixture
def visit(browser):
    """`visit(server, "/bugs", "viewer")` opens the page as `server.user("viewer")`.

    With the role None, as a stranger. List the server before it, so that it outlasts the pages.
    """
    visitors = []

    def open_page(server, path="/", role="admin", org="default", **options):
        visitor = Visitor(browser, server.url, **options)
        visitors.append(visitor)
        if role:
            server.user(role, org)
            visitor.sign_in(f"{role}@{org}.test")
        visitor.page.goto(path)
        return visitor

    yield open_page
    complaints = [each for visitor in visitors for each in visitor.complaints()]
    for visitor in visitors:
        visitor.context.close()
    assert not complaints, "\n".join(complaints)
