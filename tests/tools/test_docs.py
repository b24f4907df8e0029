from tests.support.packages import library
from tests.support.tools import data, session_for


def test_the_decision_comes_in_pages(runtime, repo):
    repo.commit(library("def pay_now(): ...\n") | {"README.md": "`pay_now`\n" * 40})
    repo.write(library("X = 1\n"))
    session = session_for(runtime, repo, page_tokens=1500)
    pages = [data(session, "should_update_docs")]
    while offset := pages[-1]["next_offset"]:
        pages.append(data(session, "should_update_docs", offset=offset))
    assert len(pages) > 1
    assert all(page["needs_docs"] for page in pages)
    assert pages[0]["targets"][0]["path"] == "README.md"
    assert [each["line"] for page in pages for each in page["stale"]] == list(range(1, 41))
