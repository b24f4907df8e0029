"""A lead's questions, each against a figure that can be counted in the table below."""

import pytest

from byleave.ask.answerer import open_answerer
from tests.support.asking import Chat
from tests.support.trackers import bugs

pytestmark = pytest.mark.slow

EXPORT = """\
Issue key,Issue Type,Summary,Status,Resolution,Priority,Component/s,Assignee,Reporter,Created,Updated,Resolved,Fix Version/s
S-1,Bug,Cart crashes,Open,,Critical,Cart,Kim Dev,lee,2024-01-05,2024-01-05,,Shop 2.0
S-2,Bug,Cart total is wrong,In Progress,,High,Cart,Kim Dev,lee,2024-03-05,2025-06-01,,Shop 2.0
S-3,Bug,Search crashes,Open,,Low,Search,,ana,2025-02-01,2025-02-01,,
S-4,Bug,Search is slow,Closed,Fixed,Critical,Search,lee,ana,2024-06-01,2025-01-11,2025-01-11,Shop 1.0
S-5,Bug,Search is very slow,Closed,Duplicate,High,Search,lee,ana,2025-01-02,2025-01-04,2025-01-04,
S-6,Bug,Receipt is blank,Open,,High,Payments,,ana,2025-05-20,2025-06-30,,
S-7,Story,Dark theme,Open,,Low,,,lee,2025-01-02,2025-01-02,,
"""  # noqa: E501

# " > " parts the messages of one thread. A list gives its keys, and the rest their rows.
ANSWERS = {
    "how many open bugs are not in cart": [2],
    "how many critical or high bugs are open": [3],
    "how many open bugs in cart or payments, not critical": [2],
    "how many bugs are in Search and are unassigned?": [1],
    "how many bugs in cart and search": [5],
    "how many cart crashes": [1],
    "how many bugs mention receipt or total": [2],
    "how many bugs mention blank cart": [0],
    'how many issues have "slow" or "dark" in the title?': [3],
    "how many bugs are high or unassigned": [4],
    "how many high+ bugs are open": [3],
    "how many bugs below high": [1],
    "how many tickets are open": [5],
    "how many open issues aren't bugs": [1],
    "how many stories are open": [1],
    "how many were closed as dupes": [1],
    "how many closed bugs were not fixed": [1],
    "how many bugs have yet to be resolved": [4],
    "how many bugs did we close today?": [0],
    "how many bugs were closed in 2025": [2],
    "how many bugs were fixed in 2025": [1],
    "how many bugs were opened and closed in 2025": [1],
    "how many bugs filed in 2024 were fixed in 2025": [1],
    "how many bugs came in between 1 March and 1 June 2024": [2],
    "how many bugs were open at the end of 2024": [3],
    "how many bugs were resolved within a week?": [1],
    "how many bugs took more than 3 months to fix": [1],
    "how many bugs did ana file in 2025": [3],
    "how many bugs reported by ana were closed by lee": [2],
    "how many bugs not filed by lee": [4],
    "how many people reported bugs?": [2],
    "how many critcal bugs in paymnets": [0],
    "what's on kim's plate": "S-2 S-1",
    "my open bugs > kim": "S-2 S-1",
    "what got fixed in 1.0": "S-4",
    "what was fixed between 0.5 and 1.0": "S-4",
    "which bugs are in progress": "S-2",
    "open bugs nobody has touched in a year": "S-1",
    "bugs older than a year": "S-2 S-1",
    "oldest high priority bug": "S-2",
    "which bug took the longest to resolve?": "S-4",
    "bugs about very slow search": "S-5",
    "cart blockers?": "S-1",
    "who has the most open bugs": ["Kim Dev", 2],
    "who are our top 1 bug reporters?": ["ana", 4],
    "which components have more than 2 bugs": ["Search", 3],
    "bugs per year": ["2024", 3, "2025", 3],
    "which month had the most bugs closed?": ["2025-01", 2],
    "peak month for bugs filed in 2024": ["2024-01", 1, "2024-03", 1, "2024-06", 1],
    "the oldest issue filed in 2025": "S-5 S-7",
    "which component is the slowest to resolve bugs?": ["Search", 113],
    "how long do bugs take to resolve": [113],
    "how long do bugs take to fix": [224],
    "average age of open cart bugs": [512],
    "what % of bugs were duplicates": [16.67, 1],
    "what share of open bugs in cart are critical": [50, 1],
    "avg time to close for high vs critical bugs": [2, 224],
    "cart vs search open bugs": [2, 1],
    "did we open more bugs than we closed in 2025?": [3, 2],
    "how many bugs were filed last month > yes": [1],
    "did we get more bugs in 2025 than 2024 > only the critical ones": [0, 2],
    "time to fix > and time to resolve?": [113],
    "how many crashes > and in cart? > what about search > list them": "S-3",
    "how many bugs in cart or search > not cart": [3],
    "how many bugs did ana file > and lee?": [2],
    "how many tickets are open > how many of those are bugs": [4],
    "bugs older than a year > how many of those are high": [1],
    "top 2 riskiest bugs > how many of those are high": [1],
    "open bugs > who has the most?": ["Kim Dev", 2],
    "show 2 bugs > more": "S-5 S-4",
    "show 2 bugs > show S-1 > next 1 > the rest": "S-4 S-2 S-1",
    "show 2 bugs > next > only the high ones": "S-6 S-5",
}
DECLINED = {
    "critical cart or high search bugs": "how far that “or” reaches",
    "how many open bugs excluding critical or unassigned": "how far that “or” reaches",
    "how many overdue bugs are in cart": "- how many bugs are in cart (type=bug and component=",
    "how many of those are open?": "which bugs you mean",
    "how many bugs > next 10": "only with a list of bugs",
    "open bugs > assign to kim": "I cannot do that",
    "untriaged bugs": "“untriaged”",
    "bugs with attachments": "“attachments”",
    "the second oldest open bug": "“second”",
    "how many bugs weren't fixed in 2024": "“not”",
    "bugs assigned to kim in 2024": "dates only of",
    "which bugs were reopened in 2025?": "dates only of",
    "which bugs about crashes should be closed": "“should”",
    "how many bugs about crashes won't be fixed": "cannot honour",
    "how many bugs have priority": "cannot honour",
    'how many bugs in component "Order Entry"': "There is no component",
    "which components have no open bugs?": "“no”",
    "open closed bugs": "No bug is both",
}


@pytest.fixture
def ask(runtime, repo, tmp_path):
    (export := tmp_path / "shop.csv").write_text(EXPORT)
    bugs("import", export)
    with open_answerer() as answerer:
        yield lambda messages: [*map(Chat(answerer, runtime, repo), messages.split(" > "))][-1]


def test_a_leads_questions(ask):
    def gist(answer):
        if answer.status != "answered" or "Read as: " not in answer.answer:
            return answer.answer
        if answer.query["show"]:
            return " ".join(row["key"] for row in answer.query["rows"])
        return [value for row in answer.query["rows"] for value in row.values()]

    assert {question: gist(ask(question)) for question in ANSWERS} == ANSWERS


def test_no_other_question_is_answered_in_its_place(ask):
    said = {question: ask(question) for question in DECLINED}
    wrong = {q: a.answer for q, a in said.items() if DECLINED[q] not in a.answer or a.query}
    assert wrong == {}
    assert ask("what museums are open on Sunday?").status == "refused"


def test_an_answer_says_what_it_assumed_and_links_to_its_bugs(ask):
    assert "goes by its assignee" in ask("how many bugs did lee close").answer
    assert "“critcal” as “critical”" in ask("how many critcal bugs").answer
    assert "The data ends on 2025-06-30" in ask("how many bugs were filed in 2030").answer
    (figures,) = ask("how many cart bugs are open").evidence
    assert (
        figures.url == "/bugs/list?type=all&where=type%3Dbug+and+component%3DCart+and+state%3Dopen"
    )


def test_an_offered_question_can_be_asked(ask):
    offered = ask("how many overdue bugs are in cart").choices
    assert [ask(choice.reply).query["matched"] for choice in offered] == [2, 0]


@pytest.mark.parametrize(
    ("messages", "written"),
    [
        ("close S-1 as a duplicate", "Closed Duplicate"),
        ("mark S-1 as fixed", "Closed Fixed"),
        ("mark S-1 as a dupe", "Closed Duplicate"),
        ("resolve S-1", "Closed"),
        ("reopen S-4", "Open"),
        ("assign S-3 to kim", "Kim Dev"),
        ("set the component of S-3 to cart", "Cart"),
        ("set the fix version of S-3 to 2.0", "Shop 2.0"),
        ("close S-1 as won't fix > duplicate", "Closed Duplicate"),
        ("close S-1 as Won't Fix > yes", "Closed Won't Fix"),
        ("assign S-3 to olena > yes", "olena"),
    ],
)
def test_a_written_value_is_the_trackers_or_is_asked_about(ask, messages, written):
    answer = ask(messages)
    assert answer.status == "awaiting_approval", answer.answer
    lines = answer.answer.splitlines()
    assert " ".join(line[4:] for line in lines if line.startswith("  | ")) == written


@pytest.mark.parametrize(
    ("span", "average"),
    [
        ("in 2024", "0.2 a month, over 12 months"),
        ("in 2025", "0.5 a month, over 6 months"),
        ("in 2024 > and in 2025?", "0.5 a month, over 6 months"),
        ("in 2025 as of 2025-02-14", "1.3 a month, over 1.5 months"),
        ("since April 2025", "0.3 a month, over 3 months"),
    ],
)
def test_an_average_is_over_the_span_that_the_data_covers(ask, span, average):
    assert average in ask(f"how many bugs were created per month on average {span}").answer
