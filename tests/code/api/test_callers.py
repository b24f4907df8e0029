import pytest

from byleave.code.api.surface import diff_api
from tests.support.packages import library

OLD = """\
def gone(): ...
def send(url, retries=0, *, proxy=None): ...
class Client:
    def __init__(self, mode=1): ...
    def close(self): ...
    def get(self, url, auth=None): ...
def connect() -> Client: ...
"""
NEW = """\
def send(url, delay=1, retries=0): ...
class Client:
    def __init__(self): ...
    def get(self, url): ...
def connect() -> Client: ...
"""
# Each line that ends in a comment is a use that the change breaks.
USES = {
    "imports": """\
from pkg.core import gone as went  # gone
import pkg.core
went()  # gone
pkg.core.gone()  # gone
""",
    "namesakes": """\
from other import gone, send
gone()
send("", proxy=1)
text = "pkg.core.gone()"
open("f").close()
def f(pkg, client):
    pkg.core.gone()
    client.close()
""",
    "only the calls that break": """\
from pkg.core import send
send("")
send("", retries=2)
send("", 2)  # send
send("", proxy=1)  # send
""",
    "instances": """\
from pkg import core
def f(given: "core.Client | None"):
    given.close()  # close
    with core.Client() as made:
        made.get("")
        made.get("", 1)  # get
        core.Client.get(made, "")
    core.connect().close()  # close
""",
    "subclasses": """\
from pkg.core import Client
class Mine(Client):
    def __init__(self):
        super().__init__(mode=2)  # Client
        self.inner = Client()
    def stop(self):
        self.close()  # close
        self.inner.close()  # close
class Own(Client):
    def close(self): ...
Own().close()
Own(2)  # Client
""",
    "among functions that need no parsing": """\
from pkg import core
def first(
    a,
):
    return '''
def quoted():
    pass
'''
def outer():
    def core(): ...
    core.gone()
class T:
    async def idle(self):
#no indent
        pass
    def used(self, client: core.Client):
        (client.  # close
            close())
core.gone()  # gone
""",
    "after a bracket that closes further left": """\
from pkg import core
def first():
    return [
1]
core.gone()  # gone
""",
}


@pytest.mark.parametrize("uses", USES.values(), ids=USES)
def test_callers_are_confirmed_by_syntax_and_imports(changed, uses):
    before = library({"__init__.py": "", "core.py": OLD}) | {"tests/test_it.py": uses}
    changes = diff_api(changed(before, library({"core.py": NEW}))).changes
    found = {(c.symbol.short_name, caller.line) for c in changes for caller in c.callers}
    lines = enumerate(uses.splitlines(), 1)
    assert found == {(text.partition("# ")[2], n) for n, text in lines if "# " in text}


@pytest.mark.parametrize(
    ("use", "breaking"),
    [("from app.a import f", True), ("from app import a\na.f()", True), ("def f(): ...", False)],
)
def test_an_application_breaks_only_while_a_caller_remains(changed, use, breaking):
    before = {"app/a.py": "def f(): ...", "main.py": use}
    (change,) = diff_api(changed(before, {"app/a.py": ""})).changes
    assert change.breaking is breaking


def test_an_import_of_a_removed_module_is_a_caller(changed):
    before = {"app/a.py": "X = 1", "app/b.py": "import app.a\nfrom .a import X\nfrom . import a"}
    (change,) = diff_api(changed(before, {"app/a.py": None})).changes
    assert [caller.line for caller in change.callers] == [1, 2, 3]


def test_a_member_that_is_no_longer_inherited_breaks_no_user_of_the_base(changed):
    before = {
        "package.json": '{"private": true}',
        "base.ts": "export class Base { save() {} }\n",
        "own.ts": 'import { Base } from "./base";\nexport class Own extends Base {}\n',
        "use.ts": 'import { Base } from "./base";\n(api: Base) => api.save();\n',
    }
    changes = diff_api(changed(before, {"own.ts": "export class Own {}\n"})).changes
    assert [(change.symbol.short_name, change.breaking) for change in changes] == [("save", False)]
