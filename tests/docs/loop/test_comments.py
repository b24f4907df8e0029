import pytest

from byleave.docs.drafting.requests import forms_in
from byleave.docs.loop.carrying import same_lines
from byleave.docs.loop.comments import read_comment


@pytest.mark.parametrize(
    ("body", "forms"),
    [
        ('Thanks, but replace "a. b" with "c". Why?', 'replace "a. b" with "c"'),
        ("If this slips, drop the changelog entry.", ""),
        ("Nice work. Drop the changelog entry", "Drop the changelog entry"),
        ("s/teh/the/\r\ntypo: a -> b", "s/teh/the/\ntypo: a -> b"),
        ('Why did you replace "a" with "b"?', ""),
        ('Do not replace "a" with "b"', ""),
        ("Could you also mention the timeout?", ""),
    ],
)
def test_the_known_forms_are_taken_out_of_a_comment(body, forms):
    assert forms_in(read_comment(body).words) == forms


@pytest.mark.parametrize(
    ("body", "is_thanks"),
    [("Thanks!", True), ("LGTM 👍", True), ("> Wrong\n\nСпасибо", True), ("Thanks, but no", False)],
)
def test_thanks_are_that_and_no_more(body, is_thanks):
    assert read_comment(body).is_thanks == is_thanks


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


@pytest.mark.parametrize(("new", "found"), [("xyabc", (4, 5)), ("bc", (1, 2)), ("abxc", None)])
def test_lines_are_found_again(new, found):
    assert same_lines("abc", new, 2, 3) == found


def test_inline_backticks_open_no_fence_that_would_keep_a_quotation():
    said = read_comment("```foo``` is wrong here\n\n> delete the install section")
    assert said.words == "```foo``` is wrong here"
