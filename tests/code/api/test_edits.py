import pytest

from byleave.code.api.python.edits import may_alter_api

CODE = """\
class C:
    size = 1  # note

    def m(
        self,
        a=2,
    ):
        if a:
            self.seen = 3
        return 4
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("return 4", "return 5", False),
        ("if a:", "if not a:", False),
        ("class C:", "# More.\nclass C:", False),
        ("size = 1", "length = 1", True),
        ("a=2", "a=5", True),
        ("    ):", "    ) -> int:", True),
        ("self.seen", "self.saw", True),
        ("return 4", "return 5\n    def n(self): ...", True),
    ],
)
def test_only_edits_outside_function_bodies_are_parsed(changed, old, new, expected):
    workspace = changed({"a.py": CODE}, {"a.py": CODE.replace(old, new)})
    assert may_alter_api(workspace, workspace.files["a.py"]) is expected
