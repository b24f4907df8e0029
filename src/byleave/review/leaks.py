"""How loudly a secret is reported, and in what words, whoever found it."""

from byleave.code.paths import is_test
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.finding import Finding, Severity
from byleave.guard.detectors.files import is_template
from byleave.guard.detectors.hit import MASK, regex
from byleave.guard.secrets import Secret

_ILLUSTRATION = (
    r"(?i)(?:^|/)(?:docs?|_?examples?|samples?|demos?|mocks?|locales?|i18n|translations?)/"
    r"|\.(?:md|mdx|rst|adoc|pot?|snap)$|(?:^|/)readme[^/]*$"
)
_EXCERPT = 200


def is_illustration(path: str) -> bool:
    """Whether the file is a test, docs or a template, where made-up credentials belong."""
    return is_test(path) or is_template(path) or bool(regex(_ILLUSTRATION).search(path))


def severity_of(secret: Secret, path: str) -> Severity | None:
    """The severity, or None if the secret is not worth a finding in this file."""
    if not secret.credible:
        return None
    if secret.kind == "token":
        return "error"
    if secret.kind == "private-key":
        return "note" if is_test(path) else "error"
    return None if is_illustration(path) else "warning"


def leak(
    workspace: Workspace, file: ChangedFile, line: int, kind: str, label: str, severity: Severity
) -> Finding:
    """The finding. It quotes only masked text, so its fingerprint owes nothing to the value."""
    remedy = (
        "Make sure that it was made for the tests and protects nothing."
        if severity == "note"
        else "If it is real, replace it with a new one, since git keeps what is deleted, "
        "and read that from the environment or a secret store."
    )
    text = "".join(workspace.masked_lines(file)[line - 1 : line])  # A binary file has no lines.
    if len(text) > _EXCERPT:
        start = max(0, text.find(MASK) - _EXCERPT // 2)
        text = text[start : start + _EXCERPT]
    message = f"This adds {label}. {remedy}"
    return Finding(f"secret.{kind}", severity, file.path, line, message, evidence=text)
