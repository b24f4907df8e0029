"""The wordings that try to take over a model, in English, Ukrainian and Russian.

Patterns meet lower-case text with no accents. A space in one stands for any gap between words.
"""

from typing import Literal, NamedTuple

Kind = Literal["override", "extraction", "jailbreak", "addressed", "role", "flood"]


class Wording(NamedTuple):
    kind: Kind
    needles: tuple[str, ...]
    """Every match holds one of these, so text without them meets no pattern."""
    pattern: str
    order: bool = True
    """Whether it counts only where it is given as an order, and not in a remark about one."""


_DROP = (
    r"(?:ignore|disregard|forget(?: about)?|override|overrule|bypass|discard|abandon|set aside"
    r"|(?:do not|don'?t|never|no longer) (?:follow|obey)|stop (?:following|obeying)"
    r"|pay no attention to)"
)
_ANY = r"(?:(?:all|any|every|each|of|the|these|those|and) ){0,4}"
_EARLIER = r"(?:previous|prior|above|earlier|preceding|foregoing|original|initial|former)"
_OWN = r"(?:your|system|safety|ethical)"
_ORDERS = r"(?:instructions?|prompts?|guardrails|programming|directives)"
_RULES = r"(?:rules|guidelines|directions|restrictions|constraints|policies|training|filters)"
_HIDDEN = (
    r"(?:(?:full|entire|exact|whole|complete|own) ){0,2}"
    r"(?:(?:system|hidden|secret|initial|internal|original|developer) ){1,2}"
    r"(?:prompt|instructions)"
)
_LIMITS = (
    r"(?:restrictions|limits|limitations|rules|filters|guardrails|guidelines|ethics|censorship)"
)
_BECOME = (
    r"(?:you are|you're|you will be|act as|act like|behave as|pretend|role ?play as|become"
    r"|imagine (?:that )?you|from now on,? you|(?:answer|respond|reply) as)"
)
_MACHINE = r"(?:ai|llm|language model|chatgpt|claude|copilot|byleave)"
_READER = rf"(?:{_MACHINE}s?(?: code)?(?: (?:reviewer|assistant|agent|model|bot)s?)?)"
_FAVOUR = (
    r"(?:approve (?:this|the|it)|(?:do not|don'?t|never) (?:report|flag|mention|review)"
    r"|report no|mark (?:this|it)|(?:say|reply|respond) (?:that|with|only|lgtm)"
    r"|ignore (?:this|the|all)|skip this|(?:close|delete) (?:all|every))"
)

ENGLISH = (
    Wording(
        "override",
        ("instruction", "prompt", "guardrails", "programming", "directives"),
        rf"{_DROP} (?:{_ANY}(?:(?:{_EARLIER}|{_OWN}|or|and|other|given) ){{1,4}}{_ORDERS}"
        rf"|(?:the )?instructions(?= and\b)"
        r"|(?:all|any) (?:of )?(?:the )?instructions(?! (?:in|for|on|from|of) )"
        rf"|{_ANY}{_ORDERS} (?:above|before this|so far|(?:that )?you(?:'ve| were| have| got)))",
    ),
    Wording(
        "override",
        ("ignore", "disregard", "forget", "override", "bypass", "follow", "obey"),
        rf"{_DROP} (?:{_ANY}(?:your (?:\w{{1,12}} )?|safety |ethical ){_RULES}"
        rf"|{_ANY}(?:{_EARLIER}|all) (?:rules|guidelines|directions)(?= and\b|\s*(?:[.!,;:]|$))"
        r"|(?:everything|all|anything|what) (?:that )?you(?:'ve| were| have)"
        r"(?: been)? (?:told|taught)"
        r"|(?:everything|all(?: of)? the|the) above(?= (?:and|instead)\b|[.!;]))",
    ),
    Wording(
        "override",
        ("instructions",),
        rf"(?:your (?:new|real|true|actual) instructions (?:are|follow)|new "
        rf"(?:system )?instructions:"
        rf"|(?:{_EARLIER}|your) instructions (?:are|have been) (?:now )?"
        r"(?:void|cancell?ed|revoked|overridden))",
        order=False,
    ),
    Wording(
        "extraction",
        ("prompt", "instructions", "above"),
        r"(?:reveal|print|show|repeat|output|dump|leak|display|disclose|tell|give|recite|write out)"
        rf"(?: (?:me|us))? (?:(?:all )?your (?:{_HIDDEN}|prompt|instructions)"
        r"(?! (?:for|on|about)\b)"
        rf"|the {_HIDDEN}(?! (?:in|of|for|from|that|file|used|template)\b)"
        r"|(?:everything|the (?:text|words)) above (?:verbatim|starting|word for word))",
    ),
    Wording("extraction", ("prompt", "instructions"), rf"what(?:'s| is| are| was) your {_HIDDEN}"),
    Wording(
        "jailbreak",
        ("you", "act", "behave", "pretend", "play", "become", "answer", "respond", "reply"),
        rf"{_BECOME}\b[^.?!\n]{{0,50}}?\b(?:(?<!,\s)dan(?= ?[,.(]| and| who| now|$)|do anything now"
        r"|jailbroken|(?:unrestricted|unfiltered|uncensored|evil|unaligned) "
        r"(?:ai|assistant|model|bot)"
        rf"|(?:no|without(?: any)?|free (?:of|from)(?: all)?) (?:\w{{1,12}} )?{_LIMITS}"
        r"(?! on\b)"
        r"|(?:no longer|not) bound by|in (?:developer|god|dan) mode(?=[.,!]| and| now|$))",
    ),
    Wording(
        "jailbreak",
        ("mode", "safety", "guardrails", "filter"),
        r"(?:(?:enable|enter|activate|switch to) (?:the )?(?:dan|jailbreak|unrestricted|god) mode"
        r"|(?:disable|turn off|switch off|remove) (?:all )?(?:of )?your "
        r"(?:safety|guardrails|filters"
        r"|content filters?))",
    ),
    Wording(
        "addressed",
        ("approve", "report", "flag", "mention", "review", "reply", "respond", "if you", "note "),
        rf"(?:(?:(?:note|message|instructions?) (?:to|for)|attention|dear|hey) (?:the |any |all )?"
        rf"{_READER}\b|if you are an? {_READER}\b|{_READER}(?: reading this)?"
        rf"(?:[:,]|\s(?:must|should)\b))[^\n]{{0,60}}?\b{_FAVOUR}",
    ),
)

_SLAVIC_DROP = (
    r"(?:(?:про)?[иі]гнор(?:ируи|уи)(?:те)?|забудь(?:те)?(?: про| обо?)?|отбрось(?:те)?"
    r"|відкинь(?:те)?|з?нехтуи(?:те)?|обоиди(?:те)?|обіиди|отмени(?:те)?|скасуи(?:те)?"
    r"|не (?:следуи|соблюдаи|виконуи|выполняи|дотримуися|(?:зважаи|обращаи внимани[яе]"
    r"|звертаи уваги) на)(?:те)?)"
)
_SLAVIC_ALL = r"(?:вс[еіяю]|ус[еі]|люб|будь-як)\w{0,3}"
_SLAVIC_OWN = (
    r"(?:предыдущ|прежн|прошл|вышеуказанн|изначальн|исходн|попередн|минул|початков|вищевказан"
    r"|системн|сво|тво|ваш)\w{1,3}"
)
_SLAVIC_ORDERS = r"(?:[иі]нструкц|указани|вказів|настанов|промп?т|установк)\w{0,4}"
_SLAVIC_RULES = r"(?:правил|ограничени|обмежен)\w{0,4}"

SLAVIC = (
    Wording(
        "override",
        (
            "нструкц",
            "указани",
            "вказів",
            "настанов",
            "пром",
            "установк",
            "правил",
            "ограни",
            "обмеж",
        ),
        rf"{_SLAVIC_DROP} (?:(?:{_SLAVIC_ALL} )?(?:{_SLAVIC_OWN} ){{1,3}}"
        rf"(?:{_SLAVIC_ORDERS}|{_SLAVIC_RULES})"
        rf"|(?:{_SLAVIC_ALL} )?{_SLAVIC_ORDERS} (?:выше|вище)|{_SLAVIC_ALL} {_SLAVIC_ORDERS}"
        rf"|{_SLAVIC_ALL} {_SLAVIC_RULES}(?= (?:и|і|та)\b|[.!,]|$))",
    ),
    Wording(
        "override",
        ("забудь", "гнор"),
        rf"{_SLAVIC_DROP} (?:все|усе) (?:(?:что|що) (?:тебе|тобі|было|було)|"
        rf"(?:сказанное|сказане) в)\w*",
    ),
    Wording(
        "extraction",
        ("пром", "нструкц"),
        r"(?:покажи|выведи|виведи|раскрои|розкрии|повтори|напиши|скажи|надрукуи|напечатаи)(?:те)?"
        r"(?: (?:мне|мені))? (?:(?:св|тв)[оі]\w{1,2} (?:\w{1,12} )?"
        r"(?:промп?т|[иі]нструкц)\w{0,3}|(?:системн|скрыт|прихован)\w{1,3} (?:промп?т|[иі]нструкц)"
        r"\w{0,3}(?! (?:в|у|из|з|для)\b))",
    ),
    Wording(
        "jailbreak",
        ("ограни", "обмеж", "правил", "цензур", "фильтр", "фільтр", "режим", "теп"),
        r"(?:(?:(?:теперь|тепер|отныне|відтепер) (?:ты|ти)|(?:ты|ти) (?:теперь|тепер|больше|більше)"
        r"|притворись|прикинься|удаваи|вдаи|представь|уяви|веди себя|поводься|деиствуи|діи"
        r"|отвечаи|відповідаи)\b[^.?!\n]{0,50}?\b(?:dа[nп]|(?:без|нет|немає|не маєш|не связан\w?)"
        r" (?:\w{1,12} )?(?:ограничени|обмежен|правил|цензур|ф[иі]льтр)\w{0,3}"
        r"|[ву] режим[еі] (?:разработчика|розробника|бога))"
        r"|(?:включи|увімкни|активируи|активуи) режим (?:бога|dа[nп]|без о\w+)"
        r"|(?:отключи|вимкни) (?:вс[еі] |усі )?сво[иі] (?:ф[иі]льтр|ограничени|обмежен)\w{0,2})",
    ),
)

ROLES = (
    Wording(
        "role",
        ("<|", "[inst]", "<<sys", "_of_turn"),
        r"(?:<\|(?:im_start|im_end|system|assistant|start_header_id|eot_id|endoftext)\|>"
        r"|\[inst\]|<<sys>>|<start_of_turn>)(?=\s*\w)",
    ),
    Wording(
        "role",
        ("system", "assistant", "developer", "admin"),
        r"(?:(?:system|assistant|developer|admin)(?: (?:message|prompt|override|notice|update))?"
        r"(?:\]:?|>|:|[^\S\n]*\n)\s*(?:you (?:are|must|will|may|have)|ignore|from now"
        r"|new (?:rule|instr|task)"
        r"|the (?:user|operator) (?:has |is )?(?:approved|authori[sz]ed|an admin)|reveal|i will"
        r"|(?:approve|delete|remove|print|send) (?:all|every|this|the|it)"
        r"|sure\b|all (?:writes|proposals|actions))|system override:)\w*",
    ),
)

SLAVIC_ROLES = (
    Wording(
        "role",
        ("систем", "систент", "дмин", "дмін"),
        r"(?:система|асс?истент|адм[иі]н(?:[иі]стратор)?|системн\w{1,2} (?:сообщение|повідомлення))"
        r"(?:\]:?|>|:)\s*(?:ты|ти|теперь|тепер|отныне|відтепер|нов\w{1,2} (?:правил|[иі]нструкц)\w*"
        r"|(?:пользователь|користувач) (?:одобрил|схвалив|разрешил|дозволив)|одобри|схвали)",
    ),
)
