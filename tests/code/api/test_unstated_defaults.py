import pytest

from byleave.code.api.surface import diff_api
from tests.support.packages import library

CART = "@dataclass\nclass Cart:\n    items: tuple{}\n"
FACTORY = " = field(default_factory=tuple)"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (" = (1,)", " = (2,)", "changed the default of `items` from `(1,)` to `(2,)`"),
        (" = (1,)", FACTORY, "changed the default of `items`"),
        (FACTORY, " = (1,)", "changed the default of `items`"),
        (FACTORY, "", "now requires `items`, which had a default"),
    ],
)
def test_a_default_that_is_not_known_is_not_shown(changed, old, new, said):
    workspace = changed(library(CART.format(old)), {"pkg/__init__.py": CART.format(new)})
    assert [change.description for change in diff_api(workspace).changes] == [said]
