import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from byleave.models.structured import MalformedReplyError, parse_reply


class Remark(msgspec.Struct):
    line: int
    text: str = ""


class Remarks(msgspec.Struct):
    findings: list[Remark]


GOOD = '{"findings": [{"line": 3, "text": "a } b"}]}'


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        f"\ufeff{GOOD}\r\n",
        f"```json\n{GOOD}\n```",
        f"Here it is, see [1] and {{this}}:\n```\n{GOOD}\n```\nHope that helps!",
        f"<think>Perhaps {GOOD.replace('3', '4000')}?</think>{GOOD}",
        f"Perhaps {GOOD.replace('3', '4000')}?\n</think>\n\n{GOOD}",
        f'{GOOD} Otherwise I would have said {{"findings": []}}.',
        f'The call f({{"a": b}}) is wrong. {GOOD}',
        GOOD.replace("3", '"3"'),
    ],
)
def test_the_answer_is_found(text):
    assert parse_reply(text, Remarks) == Remarks([Remark(3, "a } b")])


@pytest.mark.parametrize(
    ("written", "read"), [("a\nb", "a\nb"), ("\\ud83d", "?"), ("\n</think>\n", "\n</think>\n")]
)
def test_awkward_strings(written, read):
    text = GOOD.replace("a } b", written)
    assert parse_reply(text, Remarks).findings[0].text == read


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        (f"<think>It could be {GOOD}", "empty"),
        ("Looks good to me!", "no JSON"),
        (GOOD[:-9], "broken at line 1"),
        (GOOD.replace("}]", "},]"), "broken"),
        ('{"findings": [{"text": "x"}]}', r"missing required field `line`.*findings\[0\]"),
        ("{}", "missing required field `findings`"),
        (f'Not {{"findings": []}} but {GOOD[:-2]}', "broken"),
        ('{"real": [1, 2, oops], "example": {"findings": []}}', "broken"),
        pytest.param("[" * 100_000, "too deeply", id="deep"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(MalformedReplyError, match=cause):
        parse_reply(text, Remarks)


@given(st.text(), st.sampled_from(["{}", "```json\n{}\n```", "Sure:\n{}\nDone."]))
def test_any_text_survives(text, wrapping):
    answer = json.dumps({"findings": [{"line": 1, "text": text}]}, ensure_ascii=False)
    assert parse_reply(wrapping.format(answer), Remarks).findings == [Remark(1, text)]
