import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from byleave.code.edits.content import file_change, lines_in, new_content
from byleave.code.edits.model import FileEdit, composed, edited, is_applied
from byleave.code.edits.moving import moved
from byleave.code.edits.patch import patch_of
from byleave.code.patch import parse_patch
from byleave.core.errors import InputError

pytestmark = pytest.mark.slow

LINES = st.lists(st.sampled_from(["", "a", "b", "é c", "- d", "  e"]), max_size=12)
STEPS = st.lists(st.tuples(st.integers(0, 20), st.integers(0, 3), LINES), max_size=4)
ENDINGS = st.sampled_from(["\n", "\r\n"])


def saved(lines, ending, open_end, encoding):
    return (ending.join(["first", *lines, "last"]) + ending * (not open_end)).encode(encoding)


def changed_by(data, steps):
    """The change, and the lines that making each step in turn gives."""
    base = lines_in(data)
    edits, wanted = [], list(base)
    for at, count, new in steps:
        at = min(at, len(wanted))
        edits = composed(base, edits, FileEdit(at, tuple(wanted[at : at + count]), tuple(new)))
        wanted[at : at + count] = new
    assert edited(base, edits) == wanted
    return file_change("a page.md", "1" * 40, data, base, edits), wanted


@given(LINES, STEPS, ENDINGS, st.booleans(), st.sampled_from(["utf-8-sig", "utf-16", "utf-8"]))
def test_edits_keep_the_encoding_and_the_endings(lines, steps, ending, open_end, encoding):
    data = saved(lines, ending, open_end, encoding)
    change, wanted = changed_by(data, steps)
    result = new_content(change, data)
    closed = not (open_end and wanted[-1:] != [""]) and bool(wanted)
    assert result == (ending.join(wanted) + ending * closed).encode(encoding)
    assert is_applied(change, lines_in(result))


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(LINES, STEPS, ENDINGS, st.booleans(), st.sampled_from(["utf-8-sig", "utf-8"]))
def test_git_makes_the_same_of_the_patch(repo, lines, steps, ending, open_end, encoding):
    data = saved(lines, ending, open_end, encoding)
    change, wanted = changed_by(data, steps)
    if change.edits and wanted:
        repo.write({change.path: data})
        repo.git("apply", "--whitespace=nowarn", stdin=patch_of([change]).encode())
        assert (repo.path / change.path).read_bytes() == new_content(change, data)


def test_untouched_lines_keep_bytes_that_no_encoding_names():
    data = b"caf\xe9 \x81\r\nold\r\nodd\n"
    change, _ = changed_by(data, [(1, 1, ["néw"])])
    assert new_content(change, data) == b"caf\xe9 \x81\r\nn\xe9w\r\nodd\n"
    with pytest.raises(InputError, match="UTF-8"):
        new_content(changed_by(data, [(1, 1, ["новое"])])[0], data)


@pytest.mark.parametrize(
    ("now", "result", "lost"),
    [
        ("top\none\nold\ntwo\n", "top\none\nnew\ntwo\n", 0),
        ("old\nx\none\nold\ntwo\n", "old\nx\none\nnew\ntwo\n", 0),
        ("top\none\nnew\ntwo\n", None, 0),
        ("one\ntheirs\ntwo\n", None, 1),
        ("old\nx\nold\n", None, 1),
    ],
)
def test_an_edit_follows_its_place_or_is_lost(now, result, lost):
    change, _ = changed_by(b"one\nold\ntwo\n", [(1, 1, ["new"])])
    fitted, gone = moved(change, "2" * 40, now.encode(), now.splitlines())
    assert (fitted and new_content(fitted, now.encode()).decode(), len(gone)) == (result, lost)


def test_an_insertion_is_not_taken_for_done_because_its_line_stands_elsewhere():
    base = ["## Unreleased", "", "## 1.0", "", "- Update dependencies.", "", "## 0.9"]
    insertion = FileEdit(2, (), ("- Update dependencies.", ""))
    change = file_change("log.md", "1" * 40, "\n".join(base).encode(), base, [insertion])

    def edits_after(lines):
        kept, lost = moved(change, "2" * 40, "\n".join(lines).encode(), lines)
        return [one.start for one in (kept.edits if kept else ())], lost

    assert edits_after([*base, "The end."]) == ([2], [])
    assert edits_after([*edited(base, [insertion]), "The end."]) == ([], [])


def test_a_mailed_commits_message_is_not_read_as_a_diff(repo):
    repo.commit({"a.py": "a = 1\n"})
    repo.commit({"a.py": "a = 2\n"}, "Skip\n\nOnly in production: skip it.\n@@ -1 +1 @@")
    mail = repo.git("format-patch", "-1", "--stdout") + "\n"
    assert [file.added for file in parse_patch(mail.encode())] == [{1: "a = 2"}]
