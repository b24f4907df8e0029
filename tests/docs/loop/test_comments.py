import pytest

from byleave.docs.loop.carrying import same_lines
from byleave.docs.loop.comments import read_comment

COMMENTS = {
    "request": [
        'Please replace "a" with "b".',
        "Thanks, but please drop the changelog entry",
        "Thanks! Could you also mention the timeout?",
        "This is wrong, use `post` here",
        "Don't mention the old name",
        "nit: shorten this",
        "Would you mind adding an example?",
        "This should say `post`.",
        "Looks good, just remove the last sentence",
        "s/teh/the/",
        "typo: teh -> the",
        "this should be post, not send",
        "Please don't touch the changelog",
        "It would be great to add an example",
        "an example would be nice",
        "Nice work. Missing the `timeout` parameter though",
        "Great, but an example is missing",
        "Было бы хорошо добавить пример",
        "Выкинь последний абзац",
        "Можно покороче?",
        "Було б добре додати приклад",
        "```suggestion\n> Why not?\n```",
        "@byleave add an example",
        "Спасибо, но уберите, пожалуйста, запись из changelog",
        "Можешь добавить пример?",
        "Тут надо добавить пример",
        "Не упоминай старое имя",
        "Дякую, але будь ласка, додай приклад",
        'Заміни "а" на "б"',
        "Чи можна скоротити цей абзац?",
    ],
    "objection": [
        "This is wrong.",
        "I don't think this needs docs",
        "That isn't right, it was never renamed",
        "Thanks, but I disagree",
        "Not good.",
        "This change is unnecessary",
        "It's internal",
        "Nope, that's not how it works",
        "I'd rather not have this in the README",
        "Это неверно",
        "Не согласен, функция не менялась",
        "Не нужно добавлять это",
        "Це неправильно",
        "Я не згоден",
    ],
    "question": [
        "Why did you change this?",
        "why remove the example",
        "Is this right?",
        "Is the entry really needed",
        "Should we remove this?",
        "Could you explain why this was added?",
        "Thanks! Where does the default come from?",
        '> Please replace "a" with "b"\n\nDoes that affect the guide?',
        "Почему ты заменил это?",
        "Это точно нужно?",
        "Навіщо це змінювати?",
    ],
    "thanks": [
        "Thanks!",
        "LGTM 👍",
        "+1",
        "LGTM, nothing is missing",
        "Всё верно",
        "Гаразд",
        "Looks good, no changes needed",
        "No need to change anything.",
        "Don't change anything",
        "> This is wrong\n\nThank you",
        "Thanks. Merging after lunch.",
        "Спасибо!",
        "Ничего менять не нужно, спасибо",
        "Дякую, чудово",
    ],
    "unclear": [
        "hmm",
        "???",
        "the second paragraph",
        "Thanks, but the second paragraph...",
        "`please remove this`",
        "Update looks odd",
        "ну такое",
        "ось тут",
    ],
}


@pytest.mark.parametrize(
    ("meaning", "body"), [(meaning, body) for meaning, some in COMMENTS.items() for body in some]
)
def test_meaning(meaning, body):
    assert read_comment(body).meaning == meaning
    assert read_comment(body.replace("\n", "\r\n")).meaning == meaning


@pytest.mark.parametrize(
    "body", ["", "> Remove this", "<!-- drop it -->", "@alice can you fix this?", "/lgtm"]
)
def test_what_is_not_said_to_byleave(body):
    assert read_comment(body, "helper") is None


@pytest.mark.parametrize(
    ("body", "language"),
    [("Replace «да» with «так»", "en"), ("Почему?", "ru"), ("Чому?", "uk"), ("Дякую", "uk")],
)
def test_language(body, language):
    assert read_comment(body).language == language


def test_the_request_is_taken_out_of_its_courtesies():
    reading = read_comment('Thanks, but please replace "a, but. b" with "c". Why is it here?')
    assert reading.asks == 'please replace "a, but. b" with "c".'
    assert reading.meanings == ("request", "question", "thanks")


@pytest.mark.parametrize(("new", "found"), [("xyabc", (4, 5)), ("bc", (1, 2)), ("abxc", None)])
def test_lines_are_found_again(new, found):
    assert same_lines("abc", new, 2, 3) == found
