"""How reviewers ask, object, wonder and thank, in English, Russian and Ukrainian."""

import re

_VERBS = (
    "replace|change|rename|drop|remove|delete|revert|undo|skip|leave out|add|use|say|write|rewrite"
    "|reword|rephrase|shorten|expand|mention|move|fix|update|make|put|include|document|describe"
    "|correct|split|translate|link|simplify|restore|swap|sort|wrap|capitali[sz]e|spell|trim|cut"
    "|insert|touch|list|call it|get rid of|take out|avoid|mark|reorder|format"
)
_GERUNDS = (
    "replacing|changing|renaming|dropping|removing|deleting|adding|using|rewriting|rewording"
    "|rephrasing|shortening|mentioning|moving|fixing|updating|making|including"
)
_PARTICIPLES = (
    "replaced|changed|renamed|dropped|removed|deleted|added|rewritten|reworded|rephrased|shortened"
    "|shorter|longer|mentioned|moved|fixed|updated|documented|clearer|called"
)
# Imperatives and infinitives, but no past tense: "ты заменил" asks for nothing.
_SLAVIC_VERBS = (
    r"(?:замени|измени|удали|сократи|опиши|напиши|перепиши|допиши|верни|упомяни|перенеси|убери"
    r"|укажи|переведи|упрости|обнови|уточни|дополни|откати|добавь|исправь|поправь|сделай|оставь"
    r"|вставь|используй|переименуй|переформулируй|поменяй|выкинь|выброси|пиши|добавляй|упоминай|трогай|меняй)(?:те)?"
    r"|(?:замен|измен|удал|сократ|добав|исправ|поправ|упрост|обнов|уточн|дополн|откат)ить"
    r"|убрать|(?:о|на|пере|до)писать|вернуть|упомянуть|перенести|указать|сделать|использовать"
    r"|переименовать|переформулировать|поменять|перевести"
    r"|(?:замін|змін|видал|прибер|скорот|опиш|напиш|перепиш|допиш|поверн|перенес|вкаж|зроб|онов"
    r"|уточн|доповн|переклад|вилуч)(?:и|іть)|(?:додай|виправ|використай|використовуй|перейменуй"
    r"|чіпай|змінюй|згадай|переформулюй|додавай|згадуй)(?:те)?"
    r"|(?:замін|змін|видал|скорот|виправ|зроб|онов|уточн|доповн|вилуч)ити|прибрати|додати|згадати"
    r"|(?:о|на|пере|до)писати|повернути|вказати|використати|перейменувати|переформулювати"
)
_PLEASE = r"please|pls|plz|kindly|пожалуйста|прошу|будь[ -]ласка"
_LEAD_IN = (
    rf"(?:(?:{_PLEASE}|and|also|then|just|now|so|maybe|ok|okay|yes|no|nit|и|а|да|нет|ещ[её]|также"
    r"|просто|тогда|і|та|так|ні|ще|також|тоді)[,: ]+)*"
)
_SHOULD = (
    r"надо|нужно|стоит|следует|лучше|давай(?:те)?|предлагаю|треба|потрібно|варто|слід|краще"
    r"|пропоную"
)
_CAN = r"можешь|можете|можно|не мог(?:ли|ла)? бы|можеш|можна|не мог(?:ли|ла) б|чи мож\w+"


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{one})" for one in patterns), re.IGNORECASE)


BREAK = _any(
    r"(?<=[.!?;])\s+|\n",
    r"[,\s—–-]+(?:but|however|though|но|однако|только вот|але|проте|однак)\b[,\s]*",
    rf"(?<!please)(?<!уйста)(?<!ласка)(?:[,:]|\s[—–-])\s+(?={_LEAD_IN}(?:could|can|why"
    rf"|почему|зачем|чому|навіщо|{_VERBS}|{_SLAVIC_VERBS})\b)",
)
CONTENT = _any(
    r"\b(?:no need|nothing (?:else |more )?to (?:change|fix|add|do)|no (?:\w+ )?(?:changes?|edits?"
    r"|objections?|concerns?|complaints?|problems?|issues?)|never ?mind|not (?:wrong|bad))\b",
    r"\b(?:don'?t|do not) (?:need to|have to|disagree|mind|object|(?:change|touch|edit) anything)",
    r"\b(?:leave|keep) (?:it|this|that)(?: as(?: it)? is| alone|\W*$)",
    r"\b(?:ничего|нічого) (?:\w+ )?не\b|\bне (?:надо|нужно|треба|потрібно) (?:ничего|нічого)",
    r"\b(?:не (?:возражаю|заперечую)|нет (?:возражений|замечаний)|(?:возражений|замечаний) нет"
    r"|заува\w+ немає|без (?:замечаний|зауважень)|(?:оставь(?:те)? как есть)|залиш(?:те)? як є)",
)
"""Says that all may stay, in words that the other patterns would misread."""
REQUEST = _any(
    rf"^\W*{_LEAD_IN}(?:(?:don'?t|do not|never) )?(?:{_VERBS})\b"
    r"(?! (?:is|was|are|looks|seems|of|case|works|sense)\b)\s+\S",
    rf"\b(?:please|pls|kindly),? (?:\w+ )?(?:{_VERBS})\b",
    rf"^\W*{_LEAD_IN}(?:(?:can|could|would|will) (?:you|we)|let'?s|we (?:should|need to|must)"
    rf"|you (?:should|need to|must)|i'?d|i would|i think (?:we|you) should) (?:\w+ ){{0,2}}"
    rf"(?:{_VERBS})\b",
    rf"\b(?:mind|consider|suggest|how about|what about|worth) (?:{_GERUNDS})\b",
    rf"^(?!why)[^?]*\b(?:(?:should|must|needs? to)(?: not|n't)? (?:say|read|mention|go|be "
    rf"(?:_|{_PARTICIPLES}))|needs (?:an?|more) )[^?]*$",
    r"(?:^|\s)s/[^/]+/[^/]*/",
    r"^\W*(?:(?:typo|nit|опечатка|одрук)\W+)?\S+ ?(?:->|=>|→) ?\S+$",
    r"^(?!why)[^?]*\bshould be \w+, not \w[^?]*$",
    r"(?:\bwould|'d) be (?:\w+ )?(?:nice|great|good|better|helpful|useful|perfect)\b[^?]*$",
    rf"\b(?:было бы|было б|було б|хорошо бы|неплохо бы|добре б) "
    rf"(?:\S+ ){{0,3}}(?:{_SLAVIC_VERBS})\b",
    r"^\W*(?:missing (?:an?|the) |не хватает |бракує |не вистачає )[^?]*$",
    r"^[^?]*(?<!nothing )\b(?:is|are) (?:still )?missing\b[^?]*$",
    rf"^\W*(?:{_CAN}) (?:по)?(?:короче|подробнее|проще|коротше|докладніше|простіше)\b",
    rf"^\W*{_LEAD_IN}(?:не )?(?:{_SLAVIC_VERBS})\b(?!.*\?)",
    rf"\b(?:{_PLEASE}|{_CAN}),? (?:\S+ ){{0,3}}(?:{_SLAVIC_VERBS})\b",
    rf"(?<!не )\b(?:{_SHOULD}) (?:\S+ ){{0,3}}(?:{_SLAVIC_VERBS})\b(?!.*\?)",
    r"^[^?]*\b(?:должно быть|має бути) _[^?]*$",
)
WONDERING = _any(
    r"^\W*(?:why|what(?! an? )|how(?! about)|where|which|who|почему|зачем|откуда|чому|навіщо"
    r"|звідки)\b(?! about \w+ing)",
    r"^\W*(?:is|are|does|did|was) (?:this|that|it|the|these|those|you|we)\b",
    r"\b(?:explain|tell me|i wonder|объясни\w*|поясни\w*|поясніть|расскажи\w*|розкаж\w+)\b"
    r"(?! (?:\S+ ){0,6}(?:in the (?:docs|readme|guide)))",
)
"""A question even with no question mark, and even if it names an edit."""
OBJECTION = _any(
    r"\b(?:wrong|incorrect|inaccurate|misleading|untrue|false|unnecessary|redundant|nonsense"
    r"|disagree|pointless|mistaken?|i object|makes no sense|no such)\b",
    r"(?:\bnot|n't|\bnever) (?:\w+ ){0,2}(?:right|correct|true|accurate|needed|necessary|good|ok"
    r"|agree|convinced|think|need|public|exists?|renamed|removed|changed?|belong|like|lgtm|sense)\b",
    r"^\W*nope\b|\bnot how\b|\brather not\b|\bwe (?:don'?t|do not|never) document\b",
    r"^\W*-1\b|👎|\bno,? thanks\b|\b(?:is|it's|are) (?:an? )?(?:internal|private)\b",
    r"\b(?:не ?(?:верн|правильн|правд|точн|корректн|коректн|вірн|соглас|згод|згід|нуж|потріб"
    r"|погодж)\w*|не (?:так|надо|треба|думаю|существует|існує|нравится|подобається|стоит|варто)"
    r"|ошиб\w+|помил\w+|лишн\w+|зайв\w+|возражаю|заперечую|я против|я проти|хибн\w+)\b",
)
THANKS = _any(
    r"\b(?:thanks?|thx|ty|lgtm|looks? (?:good|great|fine|right)|great|nice|perfect|awesome|cheers"
    r"|excellent|good (?:job|work|catch)|well done|ship it|makes sense|approved|all good|got it)\b",
    r"^\W*(?:ok|okay|fine|good|agreed|ок|окей|норм|гаразд|вс[её] (?:верно|вірно))\W*$",
    r"^\s*\+1|:\+1:|[👍🎉🙏🚀💯❤✅]",
    r"\b(?:спасибо|спс|благодарю|отлично|супер|класс|хорошо|согласен|согласна|понятно|дякую|дяки"
    r"|спасибі|чудово|добре|гарно|згоден|згодна|зрозуміло|клас)\b",
)
UKRAINIAN = _any(
    r"[іїєґ]",
    r"\b(?:дякую|будь ласка|чому|це|що|але|добре|чудово|треба|додай|додати|прибери|видали|виправ"
    r"|гаразд|згоден|згодна|зайве|можна|чи)\b",
)
