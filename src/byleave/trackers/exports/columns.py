"""Which of a table's columns holds which field."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from byleave.core.errors import InputError
from byleave.core.services import JIRA, LINEAR
from byleave.core.words import fold, folded

# For each field, the better names come first.
_HEADERS = {
    "key": "issue key, key, clé de ticket, clé de demande, clé, vorgangsschlüssel, schlüssel, "
    "clave de incidencia, clave, chave da item, chave do item, chave, chiave ticket, issuecode, "
    "klucz zgłoszenia, ключ проблемы, ключ задачи, ключ запроса, "
    "ключ, 課題キー, 问题关键字, 이슈 키, "
    "work item key, issuekey, bug id, bug key, ticket id, "
    "ticket, issue number, number, bug number, "
    "defect id, issue id, id de ticket, vorgangs id, id, #",
    "title": "summary, title, short desc, subject, résumé, titre, zusammenfassung, titel, resumen, "
    "resumo, riepilogo, samenvatting, podsumowanie, тема, резюме, 要約, 概要, 요약",
    "description": "description, body, long desc, beschreibung, descripción, descrição, "
    "descrizione, beschrijving, opis, описание, опис, 説明, 描述, 설명",
    "environment": "environment, environnement, umgebung, entorno, ambiente, окружение, os, op sys",
    "type": "issue type, issuetype, work type, type, bug type, type de ticket, type de demande, "
    "vorgangstyp, typ, tipo de incidencia, tipo de item, tipo ticket, tipo, typ zgłoszenia, "
    "тип задачи, тип запроса, тип, 課題タイプ, 问题类型, 이슈 유형, "
    "work item type, tracker",
    "status": "status, bug status, state, état, statut, estado, "
    "stato, статус, ステータス, 状态, 상태",
    "category": "status category, catégorie d'état, statuskategorie, categoría de estado, "
    "categoria do status, categoria stato, категория статуса, ステータス カテゴリ, 状态类别",
    "resolution": "resolution, lösung, resolución, resolução, "
    "risoluzione, решение, 解決状況, 解决结果",
    "priority": "priority, priorité, priorität, prioridad, prioridade, priorità, prioriteit, "
    "priorytet, приоритет, пріоритет, 優先度, 优先级, 우선순위",
    "severity": "severity, bug severity, sev, sévérité, gravité, schweregrad, severidad, gravedad, "
    "серьезность",
    "project": "project key, clé de projet, projektschlüssel, product, project, project name",
    "reporter": "reporter, author, creator, created by, rapporteur, autor, informador, relator, "
    "автор, 報告者, 报告人",
    "assignee": "assignee, assigned to, owner, responsable, personne assignée, bearbeiter, "
    "zugewiesene person, persona asignada, responsável, исполнитель, 担当者, 经办人",
    "created": "created, created at, createdat, created date, date created, creation date, "
    "creation time, creation ts, opened, opendate, reported, création, créé, erstellt, creada, "
    "created at (utc), creado, criado, creati, creato, aangemaakt, utworzono, "
    "создано, створено, 作成日, 创建日期, 已创建",
    "updated": "updated, updated at, updatedat, updated date, changed, changeddate, delta ts, "
    "last change time, last updated, mise à jour, aktualisiert, actualizada, atualizado, "
    "changed date, updated at (utc), aggiornato, bijgewerkt, обновлено, оновлено, 更新日, 已更新",
    "resolved": "resolved, resolved at, resolved date, resolution date, resolutiondate, "
    "resolved time, date resolved, last resolved, cf last resolved, closed at, closedat, "
    "closed date, closed, résolu, résolue, erledigt, gelöst, resuelta, resuelto, resolvido, "
    "closed at (utc), risolti, risolto, opgelost, rozwiązane, rozwiązano, "
    "дата решения, решено, вирішено, 解決日, 已解决",
    "components": "component/s, components, component, comp, composants, komponente(n), "
    "komponenten, componente(s), componentes, компоненты, コンポーネント, 模块",
    "labels": "labels, label, keywords, tags, étiquettes, "
    "stichwörter, etiquetas, метки, ラベル, 标签",
    "affects_versions": "affects version/s, affects versions, affects version, version, "
    "versions affectées, affecte la/les version(s), betrifft version(en), versiones afectadas",
    "fix_versions": "fix version/s, fix versions, fix version, target milestone, milestone, "
    "versions corrigées, version(s) corrigée(s), lösungsversion(en), versiones corregidas, "
    "target version, version cible, zielversion",
    "sprints": "sprint, sprints, iteration, спринт, スプリント",
    "comments": "comment, comments, commentaire, commentaires, kommentar, comentario, comentário, "
    "commento, комментарий, コメント, 评论",
    "url": "url, html url",
}
FIELDS = (*_HEADERS, "ignore")

_KNOWN = {
    fold(name) or name.strip(): (field, place)
    for field, names in _HEADERS.items()
    for place, name in enumerate(names.split(","), 1)
}
_RUN_TOGETHER = {name.replace(" ", ""): meaning for name, meaning in _KNOWN.items()}
_CUSTOM = re.compile(
    r"(?:custom field|champs? personnalises?|benutzerdefinierte\w? feld\w*|campo personalizado)"
    r" (.+)"
)
_CUSTOM_FIELDS = ("severity", "sprints")
# Jira heads a link's column with a word for link, one for its direction, and its type in brackets.
_LINK_WORDS = folded(
    "link, lien, enlace, enlaces, vínculo, łącze, powiązanie, verknüpfung, vorgangsverknüpfung, "
    "collegamento, связь"
)
_DIRECTIONS = dict.fromkeys(
    folded(
        "outward, sortant, saliente, salientes, salida, externo, externa, externas, fuera, saída, "
        "zewnętrzne, wychodzące, ausgehende, ausgehender, uscita, исходящая"
    ),
    "outward",
) | dict.fromkeys(
    folded(
        "inward, entrant, entrante, entrantes, entrada, interno, interna, internas, dentro, "
        "wewnętrzne, przychodzące, eingehende, eingehender, entrata, входящая"
    ),
    "inward",
)
# Each of Bugzilla's names says its relation, and whether that points away from the bug.
_LINK_COLUMNS = {
    "depends on": ("depends on", True),
    "dependson": ("depends on", True),
    "blocks": ("blocks", True),
    "dupe of": ("duplicates", True),
    "dup id": ("duplicates", True),
    "duplicate of": ("duplicates", True),
    "duplicated issue": ("duplicates", True),
    "parent key": ("parent", True),
    "parent issue": ("parent", True),
    "parent task": ("parent", True),
    "related issues": ("relates to", True),
}


@dataclass(frozen=True)
class Dialect:
    """A tracker whose columns mean what they would not mean in another's export."""

    told_by: str = ""
    headers: tuple[tuple[str, str], ...] = ()
    """A field and its columns, which are all read."""
    typed_by_labels: bool = False
    ends_by_date: bool = False
    """Whether a date of resolution means resolved, whatever the team calls the status."""
    kind: str = JIRA.name
    """Of its tracker, if the keys name a project."""


_DIALECTS = {
    "Azure DevOps": Dialect(
        "work item type, state",
        (
            ("title", "title, title 1, title 2, title 3, title 4"),
            ("description", "description, repro steps"),
            ("environment", "system info"),
            ("resolved", "resolved date, closed date"),
            ("components", "area path"),
            ("sprints", "iteration path"),
            ("affects_versions", "found in"),
            ("comments", "comment count"),
        ),
    ),
    "GitLab": Dialect("created at (utc), state", (("key", "iid"),), typed_by_labels=True),
    "Linear": Dialect(
        "team, completed, canceled",
        (("resolved", "completed, canceled"), ("sprints", "cycle name")),
        typed_by_labels=True,
        ends_by_date=True,
        kind=LINEAR.name,
    ),
    "Redmine": Dialect("tracker", (("components", "category, catégorie, kategorie"),)),
}


@dataclass(frozen=True)
class Layout:
    fields: dict[str, list[int]]
    """Jira repeats a column for each comment, label and the like."""
    links: dict[int, tuple[str, bool]]
    unread: list[str]
    """The columns that mean nothing known."""
    passed_over: list[str]
    """Those of a field that a better column gives."""
    dialect: Dialect


def parse_mapping(pairs: Iterable[str]) -> dict[str, str]:
    mapping = {}
    for pair in pairs:
        column, _, name = pair.rpartition("=")
        field = name.strip().lower().replace("-", "_")
        field = field if field in FIELDS else _KNOWN.get(fold(name), ("", 0))[0]
        if not (column.strip() and field):
            raise InputError(
                f"--map {pair!r} is not understood; give COLUMN=FIELD, where FIELD is one of "
                f"{', '.join(FIELDS)}."
            )
        mapping[column.strip()] = field
    return mapping


def layout_of(header: Sequence[object], mapping: Mapping[str, str]) -> Layout:
    chosen = {fold(column) or column: (field, -1) for column, field in mapping.items()}
    # pandas numbers the columns that repeat.
    titles = [re.sub(r"\.\d+$", "", str(cell or "")[:200]).strip() for cell in header]
    names = [fold(title) or title for title in titles]
    dialect = next((d for d in _DIALECTS.values() if folded(d.told_by) <= {*names}), Dialect())
    own = {name: (field, 0) for field, listed in dialect.headers for name in folded(listed)}
    chosen = own | chosen
    found: dict[str, list[tuple[int, int]]] = defaultdict(list)
    links, unread = {}, []
    for at, name in enumerate(names):
        custom = _CUSTOM.fullmatch(name)
        meaning = chosen.get(name) or (custom and chosen.get(custom[1])) or _KNOWN.get(name)
        meaning = meaning or _RUN_TOGETHER.get(name)
        if custom and not meaning and _KNOWN.get(custom[1], "-")[0] in _CUSTOM_FIELDS:
            meaning = _KNOWN[custom[1]]
        if meaning:
            found[meaning[0]].append((meaning[1], at))
        elif jira := _jira_link(titles[at]):
            links[at] = jira
        elif name in _LINK_COLUMNS:
            links[at] = _LINK_COLUMNS[name]
        elif name:
            unread.append(titles[at])
    found.pop("ignore", None)
    fields = {
        field: [at for place, at in places if place == min(places)[0]]
        for field, places in found.items()
    }
    used = {at for columns in fields.values() for at in columns}
    passed_over = [titles[at] for places in found.values() for _, at in places if at not in used]
    return Layout(fields, links, list(dict.fromkeys(unread)), passed_over, dialect)


def _jira_link(title: str) -> tuple[str, bool] | None:
    """The relation, and whether it points away from the bug."""
    before, _, kind = title.partition("(")
    words = fold(before).split()
    side = next(filter(None, map(_DIRECTIONS.get, words)), None)
    if not (side and fold(kind)) or _LINK_WORDS.isdisjoint(words):
        return None
    return f"{fold(kind)} ({side})", side == "outward"


def missing_columns(header: Sequence[object], mapping: Mapping[str, str]) -> list[str]:
    """The mapped columns that the header lacks."""
    names = {fold(str(cell or "")) for cell in header}
    names |= {custom[1] for custom in map(_CUSTOM.fullmatch, names) if custom}
    return [column for column in mapping if fold(column) not in names]
