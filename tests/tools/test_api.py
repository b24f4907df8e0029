import pytest

from tests.support.tools import TOKEN, data, error, session_for

BEFORE = {
    "go.mod": "module example.com/kit\n",
    "kit.go": "package kit\n\n// Open opens.\nfunc Open(name string) {}\n\nfunc Shut() {}\n",
    "wire/wire.go": f'package wire\n\nconst Key = "{TOKEN}"\n',
}
AFTER = "package kit\n\n// Open opens.\nfunc Open(name string) {}\n\nvar Limit int\n"


@pytest.fixture
def session(runtime, repo):
    repo.commit(BEFORE)
    repo.write({"kit.go": AFTER})
    return session_for(runtime, repo)


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ({"path": "."}, ["kit", "kit.Limit", "kit.Open", "wire", "wire.Key"]),
        ({"path": "./wire/"}, ["wire", "wire.Key"]),
        ({"symbol": "Shut()", "side": "old"}, ["kit.Shut"]),
    ],
)
def test_lists_symbols(session, arguments, names):
    result = data(session, "get_public_api", **arguments)
    assert [one["name"] for one in result["symbols"]] == names
    assert TOKEN not in str(result)


def test_gives_signature_and_doc_comment(session):
    (symbol,) = data(session, "get_public_api", symbol="Open")["symbols"]
    assert (symbol["signature"], symbol["doc"]) == ("func Open(name string)", "Open opens.")


@pytest.mark.parametrize("arguments", [{"path": "wir"}, {"symbol": "Shut"}])
def test_says_what_to_try(session, arguments):
    assert "omit" in error(session, "get_public_api", **arguments)


@pytest.mark.parametrize(
    ("claim", "confirmed", "names"),
    [
        ({}, None, ["kit.Shut", "kit.Limit"]),
        ({"symbol": "Shut", "kind": "removed"}, True, ["kit.Shut"]),
        ({"symbol": "Shut", "kind": "renamed"}, False, ["kit.Shut"]),
        ({"symbol": "Open"}, False, []),
    ],
)
def test_confirms_a_claim(session, claim, confirmed, names):
    result = data(session, "diff_public_api", **claim)
    assert (result["confirmed"], [one["name"] for one in result["changes"]]) == (confirmed, names)


def test_a_file_that_does_not_parse_leaves_a_claim_open(session, repo):
    repo.write({"kit.go": "package kit\n\nfunc ) Shut( {{ ]\n"})
    result = data(session, "diff_public_api", symbol="Shut")
    assert (result["confirmed"], list(result["unparsed"])) == (None, ["kit.go"])
