"""The diff parser, judged by git."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from byleave.code.diff import changed_files
from byleave.code.patch import parse_patch
from byleave.code.request import ChangeRequest, resolve_change
from byleave.code.workspace import Workspace
from byleave.core.errors import InputError
from byleave.git.repository import Repository
from tests.support.damage import SLOW, damaged_bytes
from tests.support.repos import Repo

NAMES = ["a", "b c", "b/a", "a b/b c", 'q"q', "t\tt", "n\nn", "é", "back\\slash", "-x", "end "]
LINES = [
    *("", " ", "one", "two", "é", "form\x0cfeed", "-- a/x", "++ b/x", "@@ -1 +1 @@"),
    *("diff --git a/x b/x", "\\ No newline at end of file", "Binary files a and b differ"),
]
TEXTS = st.builds(
    lambda lines, ending, last: ending.join(lines) + ending * last,
    st.lists(st.sampled_from(LINES), max_size=14),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
TREES = st.dictionaries(st.sampled_from(NAMES), TEXTS, max_size=4)

PATCH = b"""\
diff --git a/app.py b/app.py
index 1111111..2222222 100644
--- a/app.py
+++ b/app.py
@@ -1,2 +1,2 @@ def main():
 keep
-old
+new
\\ No newline at end of file
diff --git "a/caf\\303\\251" b/moved
similarity index 100%
rename from "caf\\303\\251"
rename to moved
diff --git a/logo.png b/logo.png
new file mode 100644
Binary files /dev/null and b/logo.png differ
--- a/gone.txt\t2020-01-01
+++ /dev/null
@@ -1 +0,0 @@
-last
"""
PIECES = [b"\n", b"\r", b"\0", b"\xff", b'"', b"\\", b"/", b"../", b" ", b"999999999", b",0"]
DAMAGED = damaged_bytes(st.just(PATCH), PIECES)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return Repo.create(tmp_path_factory.mktemp("diffs") / "repo")


def committed(store, *trees):
    """A commit for each tree, with no work tree, where not every name could be a file's."""
    stream = b""
    for number, tree in enumerate(trees):
        stream += b"commit refs/heads/side%d\ncommitter S <s@example.com> 0 +0000\n" % number
        stream += b"data 0\n"
        for name, text in tree.items():
            quoted = b"".join(b"\\%03o" % byte for byte in name.encode())
            data = text.encode()
            stream += b'M 100644 inline "%b"\ndata %d\n%b\n' % (quoted, len(data), data)
    store.git("fast-import", "--quiet", "--force", stdin=stream)
    return [f"side{number}" for number in range(len(trees))]


def lines_of(text):
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


def rebuilt(tree, files):
    """What the hunks make of `tree`. Each of their old lines must be where they say."""
    result = {name: lines_of(text) for name, text in tree.items()}
    for file in files:
        old = [] if file.kind == "added" else result.pop(file.old_path)
        for line in (line for hunk in file.hunks for line in hunk.lines if line.old):
            assert old[line.old - 1] == line.text
        new = [text for number, text in enumerate(old, 1) if number not in file.removed]
        for number, text in file.added.items():
            new.insert(number - 1, text)
        if file.kind != "deleted":
            result[file.path] = new
    return result


@SLOW
@given(TREES, TREES, st.sampled_from(["-U0", "-U3", "--no-prefix", "--no-renames"]))
@example({"b c": "one\ntwo\n", "a": ""}, {"a b/b c": "one\ntwo\n", "end ": "é"}, "-U3")
def test_what_git_prints_turns_the_old_tree_into_the_new(store, old, new, flag):
    base, head = committed(store, old, new)
    wanted = {name: lines_of(text) for name, text in new.items()}
    patch = store.git("diff", "-M", flag, base, head).encode() + b"\n"
    assert rebuilt(old, parse_patch(patch)) == wanted
    with Repository(store.path / ".git") as repository:
        assert rebuilt(old, changed_files(repository, base, head)) == wanted


@given(DAMAGED)
@example(b'diff --git "a/x" \n')
def test_a_damaged_patch_is_refused_or_its_numbers_add_up(patch):
    with suppress(InputError):
        for hunk in (hunk for file in parse_patch(patch) for hunk in file.hunks):
            olds = [line.old for line in hunk.lines if line.mark != "+"]
            news = [line.new for line in hunk.lines if line.mark != "-"]
            assert olds == list(range(hunk.old_start, hunk.old_start + hunk.old_count))
            assert news == list(range(hunk.new_start, hunk.new_start + hunk.new_count))


@SLOW
@given(DAMAGED)
def test_a_damaged_patch_is_refused_or_opens_with_paths_inside_the_repository(store, patch):
    with tempfile.TemporaryDirectory() as scratch, suppress(InputError):
        change = resolve_change(ChangeRequest(store.path, patch=patch), Path(scratch))
        with Workspace(change) as workspace:
            for path in workspace.files:
                assert not {"", ".", "..", ".git"}.intersection(path.split("/"))
