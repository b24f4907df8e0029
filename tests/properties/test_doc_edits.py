"""An edit to a page changes the lines that it means, and git agrees."""

import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from byleave.code.edits.content import file_change, lines_in, new_content
from byleave.code.edits.model import FileEdit, edited, is_applied
from byleave.code.edits.moving import moved
from byleave.code.edits.patch import patch_of
from byleave.code.patch import parse_patch
from byleave.docs.drafting.markup import wrapped
from byleave.docs.drafting.renames import renamed
from byleave.docs.loop.carrying import difference
from tests.support.damage import SLOW
from tests.support.repos import Repo

LINES = st.lists(
    st.sampled_from(["", " ", "a", "b", "é", "-- a", "++ b", "\\ No", "x\x0cy", "x\u2028y"]),
    max_size=12,
)
FORMS = st.tuples(st.sampled_from(["\n", "\r\n"]), st.booleans(), st.sampled_from(["", "\ufeff"]))


def saved(lines, form):
    ending, closed, mark = form
    return (mark + ending.join(lines) + ending * (closed and bool(lines))).encode()


def change_to(data, new, path="page.md"):
    old = lines_in(data)
    return file_change(path, "1" * 40, data, old, difference(old, new))


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    return Repo.create(tmp_path_factory.mktemp("pages") / "repo")


@given(LINES, LINES, FORMS)
def test_the_saved_page_and_the_patch_both_give_the_meant_lines(old, new, form):
    data = saved(old, form)
    change = change_to(data, new)
    assert lines_in(new_content(change, data)) == new
    assert is_applied(change, new)
    assume(lines_in(data) and new)  # A byte-order mark alone is a line in a patch.
    for file in parse_patch(patch_of([change]).encode()):
        lines = [text for n, text in enumerate(lines_in(data), 1) if n not in file.removed]
        for number, text in file.added.items():
            lines.insert(number - 1, text)
        assert lines == new


@SLOW
@given(LINES, LINES, FORMS, st.sampled_from(["page.md", "a b.md", 'q"é.md', "a/b.md"]))
def test_git_apply_gives_the_same_bytes(checkout, old, new, form, path):
    data = saved(old, form)
    change = change_to(data, new, path)
    assume(change.edits)
    checkout.write({path: data})
    checkout.git("apply", "--whitespace=nowarn", stdin=patch_of([change]).encode())
    assert (checkout.path / path).read_bytes() == new_content(change, data)


@given(st.lists(st.sampled_from([b"a\n", b"b\r\n", b"\n", b"\xe9\n", b"\x81 \r\n"])), st.data())
def test_other_lines_keep_their_bytes_in_a_page_of_mixed_endings(raw, data):
    start = data.draw(st.integers(0, len(raw)))
    stop = data.draw(st.integers(start, len(raw)))
    page = b"".join(raw)
    lines = lines_in(page)
    edit = FileEdit(start, tuple(lines[start:stop]), ("new",))
    result = new_content(file_change("page.md", "1", page, lines, [edit]), page)
    above, below = b"".join(raw[:start]), b"".join(raw[stop:])
    assert result in (above + b"new\n" + below, above + b"new\r\n" + below)


@given(LINES, LINES, LINES)
def test_a_moved_edit_replaces_only_the_lines_that_it_was_made_for(old, new, now):
    form = ("\n", True, "")
    change = change_to(saved(old, form), new)
    fitted, lost = moved(change, "2" * 40, saved(now, form), now)
    at = 0
    for edit in fitted.edits if fitted else ():
        assert edit.start >= at
        assert tuple(now[edit.start : edit.stop]) == edit.old
        assert (edit.old, edit.new) in {(one.old, one.new) for one in change.edits}
        at = edit.stop
    assert set(lost) <= set(change.edits)


@given(st.integers(0, 12), st.integers(0, 3), st.integers(0, 5), st.integers(0, 5))
def test_an_edit_follows_its_lines_when_others_are_added_around_them(start, count, above, below):
    old = [f"line {number}" for number in range(12)]
    new = [*old[:start], "mine", *old[start + count :]]
    now = ["above"] * above + old + ["below"] * below
    form = ("\n", True, "")
    fitted, lost = moved(change_to(saved(old, form), new), "2" * 40, saved(now, form), now)
    assert (edited(now, fitted.edits), lost) == (["above"] * above + new + ["below"] * below, [])


WORDS = ["send", "resend", "send_all", "`", " ", ".", "(", "=", "](", ")", "https://example.com/"]


@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join))
def test_a_rename_changes_whole_names_and_nothing_else(line):
    result = renamed(line, "send", "deliver")
    assert result.replace("deliver", "send") == line
    assert not re.search(r"\wdeliver|deliver\w", result)


PROSE = st.lists(st.sampled_from(["word", "a-b", "-", "+", "#", ">", "1.", "`a b`", "x" * 30]))


@given(PROSE, st.integers(10, 40))
def test_wrapping_keeps_the_words_and_starts_no_list_or_heading(words, width):
    text = " ".join(["Start", *words])
    lines = wrapped(text, width, "")
    assert " ".join(lines) == text
    assert not any(re.match(r"[-+#>]|\d+\. ", line) or line.count("`") % 2 for line in lines)
