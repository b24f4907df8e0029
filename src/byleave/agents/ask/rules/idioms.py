"""Turns of speech, put into the plain words that the other rules read."""

import re

from byleave.agents.ask.rules.words import BUGS, PATH, QUOTED

_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_SHIP = r"ship|release|deploy|launch|go out|go live|roll out"
_PLAIN = (
    (r"what(?:'s| is) (?:the (?:deal|story|situation)|up|going on|happening) with", "show"),
    (r"(?:sitting|lying|hanging|kicking) (?:around|about|there)", "open"),
    (
        r"(?:something|anything|one) (?:like|similar to)(.*?)(?: before| already)?\W*$",
        r"bugs like\1",
    ),
    (
        r"(?:have|did|had) (?:we|you|i) (?:ever |already )?(?:seen|see|had|hit)(?= bugs like)",
        "show",
    ),
    (r"(week|month|sprint)[ -](?:over|on|to|by)[ -]\1", r"per \1"),
    (r"(?:getting|seeing|having|filing) (?:more|fewer|less)(?: or (?:more|fewer|less))?", "trend"),
    (
        r"(c[oa]m(?:e|es|ing) back) (?:after|once|though)\b.*(?:fix|clos|resolv)\w*(?: it| them)?",
        r"\1",
    ),
    (r"what(?= keeps? coming back)", "which bugs"),
    (r"(?:should )?(?:worry|worries|concerns?|scares?) (?:me|us)(?: the)? most", "is riskiest"),
    (
        r"should (?:i|we) (?:worry|be (?:most )?(?:worried|concerned)) about(?: most)?",
        "is riskiest",
    ),
    (r"go(?: or | ?/ ?|[ -])no[ -]go", "release risk"),
    (r"(?<=to )(?:go (?:out|live)|roll out|be (?:released|shipped))", "ship"),
    # The verdict is about the bugs that are open now, whenever the release is.
    (
        rf"((?:can|should|could|to) (?:we |i )?(?:{_SHIP})(?: \S+)?) "
        rf"(?:(?:on|by|this|next) (?:{_DAY}|week)|tomorrow|tonight)",
        r"\1",
    ),
    # Nothing is posted unless that is asked for.
    (
        r"(?<=\w),? (?:but |and )?(?:don't|do not|without|no need to) (?:post|publish|submit)\w*"
        r"(?: anything| it| the review| comments)?(?: yet)?",
        "",
    ),
    (r"(?:hw|hwo|ho) many|howmany", "how many"),
    (r"prios?\b", "priority"),
    (r"on my plate", "open bugs assigned to me"),
    (r"on (\S+)'s plate", r"open bugs assigned to \1"),
    (r"what(?:'s| is) (?!it\b)(\S+) working on", r"open bugs assigned to \1"),
    (
        rf"^(?!.*\b(?:{BUGS})\b)(.*\b(?:crash(?=es)|regression(?=s)))e?s\b",
        r"\1 bugs",
    ),
    (r"whose (?:pr|pull request|change) is", "who opened"),
    (r"(?:give|hand|pass)(?: over)? (?!me\b|us\b)(\S+)(?: over)? to (?!me\b)", r"assign \1 to "),
    (
        rf"^(?:(?!{PATH})[^?])*({PATH})(?:(?!{PATH})[^?])*[,;.] (?:so |please )*"
        r"(?:delete|remove|get rid of) it",
        r"delete \1",
    ),
)


def in_plain_words(text: str) -> str:
    """A message with a quotation is left alone, since that must be searched for as it is."""
    if re.search(QUOTED, text):
        return text
    for idiom, plain in _PLAIN:
        text = re.sub(rf"(?i)(?:\b|^){idiom}", plain, text.replace("’", "'"))
    return text
