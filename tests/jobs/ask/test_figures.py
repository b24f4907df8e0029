"""A lead's questions, each against a figure that can be counted in the table below."""

from byleave.jobs.ask.answerer import open_answerer
from tests.support.asking import Chat
from tests.support.trackers import bugs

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

# The messages of one thread are parted by " > ".
ANSWERS = {
    "how many open bugs are not in cart": "There are 2 open bugs",
    "how many critical or high bugs are open": "There are 3 open bugs",
    "how many open bugs in cart or payments, not critical": "There are 2 open bugs",
    "how many bugs in cart and search": "There are 5 bugs",
    "how many cart crashes": "There is 1 bug with “crash” in the text",
    "how many bugs mention receipt or total": "There are 2 bugs",
    "how many bugs mention blank cart": "There are 0 bugs",
    "bugs that mention blank cart": "No report has all of",
    "how many open bugs are unassigned": "There are 2 open bugs",
    "what's on kim's plate": "I found 2 open bugs",
    "my open bugs > kim": "I found 2 open bugs",
    "how many bugs did ana file in 2025": "There are 3 bugs",
    "how many bugs did lee close": "goes by its assignee",
    "who has the most open bugs": "by assignee: Kim Dev 2.\nWith no assignee: 2.",
    "how many bugs were closed in 2025": "2 bugs were resolved",
    "how many bugs were fixed in 2025": "1 bug was resolved",
    "how many were closed as dupes": "There is 1 resolved bug",
    "what got fixed in 1.0": "- S-4",
    "which bugs are in progress": "I found 1 bug:\n- S-2",
    "how many stories are open": "There is 1 open report",
    "open bugs nobody has touched in a year": "I found 1 open bug:\n- S-1",
    "how long do high priority bugs take to fix": "is 2 days",
    "oldest high priority bug": "bugs:\n- S-2",
    "what % of bugs were duplicates": "16.7%, or 1 of 6",
    "what share of open bugs in cart are critical": "50%, or 1 of 2",
    "avg time to close for high vs critical bugs": "is 2 days against 224 days",
    "was 2024 worse than 2025 for bugs": "3 against 3",
    "is 2.0 blocked > what about 1.0": "Shop 1.0 is ready",
    "cart vs search open bugs": "2 against 1",
    "did we get more bugs in 2025 than 2024 > only the critical ones": "0 against 2",
    "how many critcal bugs in paymnets": "“critcal” as “critical”",
    "how many open bugs in paymnets": "Covers bugs, component Payments",
    "how many crashes > and in cart? > what about search > list them": "text:\n- S-3",
    "how many bugs in cart or search > not cart": "There are 3 bugs",
    "how many bugs were filed last month > yes": "created from 2025-05-01 to 2025-05-31",
    "which was filed first, S-3 or S-1": "- S-1: Created: 2024-01-05",
}


def test_a_leads_questions(runtime, repo, tmp_path):
    export = tmp_path / "shop.csv"
    export.write_text(EXPORT)
    bugs("import", export)
    wrong = {}
    with open_answerer(runtime) as answerer:
        for messages, expected in ANSWERS.items():
            *_, answer = map(Chat(answerer, runtime, repo), messages.split(" > "))
            if answer.status != "answered" or expected not in answer.answer:
                wrong[messages] = answer.answer
    assert wrong == {}
