import asyncio
import re
import threading

import pytest

from byleave.core.errors import TooManyError
from byleave.server.lanes import Lane
from byleave.server.paging import cursor_of
from tests.support.server import serving


@pytest.fixture(scope="module")
def served(module_variables):
    limits = {"BYLEAVE_SERVER_BODY_KIB": "300", "BYLEAVE_SERVER_UPLOAD_MEGABYTES": "1"}
    with serving(module_variables | limits) as running:
        yield running


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        (b"{", 400, "not JSON"),
        (b"\xff\xfe{\0}\0", 400, "not JSON"),
        (b'{"title": "\xff"}', 400, "not JSON"),
        (b'{"title": "\\ud800"}', 400, "not JSON"),
        (b'{"title": NaN}', 400, "not JSON"),
        (b'{"title": "a\\u0000"}', 400, "NUL"),
        (b"[" * 40 + b"]" * 40, 400, "nested"),
        (b"[" * 200_000, 400, "nested"),
        (b"[]", 400, "Expected `object`"),
        (b"", 400, "`title`"),
        (b'{"title": 1}', 400, "$.title"),
        (b'{"title": "a", "org": "other"}', 400, "unknown field `org`"),
        (b" " * 400_000, 413, "307,200 bytes"),
        ([b" " * 100_000] * 4, 413, "307,200 bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_is_named(served, body, status, says):
    answer = served.user().post("/bugs", content=body)
    assert (answer.status_code, says in answer.json()["error"]["message"]) == (status, True)


@pytest.mark.parametrize(
    ("address", "code", "field"),
    [
        ("/nothing", "not_found", None),
        ("/auth/login", "wrong_method", None),
        ("/bugs/a%00", "invalid", None),
        ("/bugs?query=%00", "invalid", None),
        ("/bugs?query=" + "a" * 9000, "too_large", None),
        ("/bugs?limit=0", "invalid", "limit"),
        ("/bugs?since=yesterday", "invalid", "since"),
        ("/bugs?as_of=0001-01-01", "invalid", None),
        ("/runs?cursor=%C3%A9", "invalid", None),
        (f"/runs?cursor={cursor_of(['0001-01-01T00:00:00+09:00', 'a'])}", "invalid", None),
        (f"/audit?cursor={cursor_of(10**30)}", "invalid", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_has_one_shape(served, address, code, field):
    error = served.user().get(address).json()["error"]
    assert (error["code"], error["field"], error["message"][-1]) == (code, field, ".")


def test_a_body_as_an_editor_saves_it(served):
    assert served.user().post("/bugs", content=b'\xef\xbb\xbf{"title": "a"}\r\n').json()["changed"]


@pytest.mark.parametrize(("size", "status"), [(0, 400), (500_000, 202), (1_100_000, 413)])
def test_an_upload_has_its_own_limit(served, size, status):
    answer = served.user().post("/trackers/import?filename=../../a.csv", content=b"a" * size)
    assert answer.status_code == status


def test_the_docs_need_no_other_host_and_describe_every_answer(served):
    page, document = (served.stranger.get(served.url + path) for path in ("/docs", "/openapi.json"))
    assert "/api/v1/bugs/stats" in page.text
    for link in re.findall(r'(?:href|src)="([^#"]+)"', page.text):
        assert served.stranger.get(f"{served.url}/{link}").status_code == 200
    operations = [one for path in document.json()["paths"].values() for one in path.values()]
    answers = [(one["operationId"], *one["responses"].items()) for one in operations]
    assert [name for name, (code, it), _ in answers if code != "204" and "content" not in it] == []
    assert [name for name in document.json()["components"]["schemas"] if "." in name] == []


def test_one_organisations_flood_is_refused_and_does_not_hold_another_up():
    async def flood():
        lane, gate = Lane("quick", waiting=10), threading.Event()
        held = [asyncio.create_task(lane.run("noisy", gate.wait)) for _ in range(20)]
        await asyncio.sleep(0)
        try:
            quiet = await asyncio.wait_for(lane.run("quiet", lambda: "answered"), 60)
        finally:
            gate.set()
        return quiet, await asyncio.gather(*held, return_exceptions=True)

    quiet, noisy = asyncio.run(flood())
    assert quiet == "answered"
    assert [type(each) for each in noisy] == [bool] * 12 + [TooManyError] * 8
