"""What a tracker's words for statuses, types and priorities mean."""

import re
from functools import cache

from byleave.core.bug import Bug, Event
from byleave.core.settings.bugs import BugSettings
from byleave.core.words import fold, folded

_DONE = folded(
    "resolved, closed, done, verified, résolu, résolue, fermé, fermée, terminé, terminée, "
    "terminé(e), erledigt, gelöst, geschlossen, fertig, resuelta, resuelto, cerrada, cerrado, "
    "finalizada, listo, hecho, resolvido, fechada, fechado, concluído, risolto, risolta, chiuso, "
    "chiusa, completato, opgelost, gesloten, gereed, rozwiązane, zamknięte, gotowe, решен, "
    "решено, решенные, закрыт, закрыто, закрыта, готово, вирішено, закрито, 完了, 解決済み, "
    "クローズ, 完成, 已解决, 已关闭, 완료"
)
_SOUND_DONE = folded(
    "fixed, complete, completed, finished, released, shipped, deployed, delivered, cancelled, "
    "canceled, rejected, declined, duplicate, invalid, obsolete, archived, won't do, won't fix, "
    "wontfix, cannot reproduce, not a bug"
)
_BUGS = folded(
    "bug, bugs, defect, incident, regression, crash, fault, error, vulnerability, bogue, anomalie, "
    "fehler, defecto, erro, errore, fout, błąd, ошибка, баг, "
    "дефект, помилка, バグ, 缺陷, 故障, 버그"
)
_RANKED = (
    "blocker, blocking, highest, critical, urgent, immediate, showstopper, bloquant, critique, "
    "la plus haute, höchste, kritisch, más alta, crítica, блокирующий, критический, наивысший",
    "high, major, important, serious, haute, élevée, majeur, hoch, alta, alto, высокий, серьезный",
    "medium, normal, moderate, moyenne, moyen, mittel, media, média, средний",
    "low, minor, basse, faible, mineur, niedrig, gering, baja, baixa, низкий, незначительный",
    "lowest, trivial, cosmetic, enhancement, la plus basse, niedrigste, más baja, тривиальный",
)
_RANKS = {name: rank for rank, names in enumerate(_RANKED, 1) for name in folded(names)}
_NUMBERED = re.compile(r"(?:p|s|pri|prio|priority|sev|severity)? ?(\d)")


class Vocabulary:
    def __init__(self, settings: BugSettings) -> None:
        self._chosen = dict.fromkeys(map(fold, settings.done_statuses), False)
        self._chosen |= dict.fromkeys(map(fold, settings.open_statuses), True)
        self._types = _BUGS | set(map(fold, settings.bug_types))
        self._ranks = _RANKS | {fold(name): rank for name, rank in settings.ranks.items()}
        self._categories: dict[str, bool] = {}
        self.rank = cache(self._rank)
        self.is_bug = cache(self._is_bug)

    def classify(self, bug: Bug, given: frozenset[str]) -> None:
        """Fills in what follows from the tracker's words. `bug.open` holds the status category."""
        if bug.status:
            bug.open = self.is_open(bug.status, bug.open)
        bug.is_bug = self.is_bug(bug.type)
        bug.priority_rank, bug.severity_rank = self.rank(bug.priority), self.rank(bug.severity)
        if "history" in given:
            bug.history = tuple(map(self._judged, bug.history))
            bug.reopens = sum(event.reopens for event in bug.history)

    def is_open(self, status: str, category: bool | None = None) -> bool:
        """The team's own mapping decides, then the status category, then the name."""
        name = fold(status)
        if name in self._chosen:
            return self._chosen[name]
        if category is not None:
            return category
        # Bugzilla writes the resolution after the status.
        return name not in _DONE and not (status.isupper() and name.partition(" ")[0] in _DONE)

    def is_doubtful(self, status: str) -> bool:
        """Whether a status with no category counts as open, though it sounds like an end."""
        return fold(status) in _SOUND_DONE and fold(status) not in self._chosen

    def learn(self, categories: dict[str, bool]) -> None:
        """A history names statuses without their category."""
        self._categories |= {fold(status): is_open for status, is_open in categories.items()}

    def counts_as_open(self, status: str) -> bool:
        return self.is_open(status, self._categories.get(fold(status)))

    def _judged(self, event: Event) -> Event:
        if event.field != "status" or not (event.old and event.new):
            return event
        reopens = self.counts_as_open(event.new) and not self.counts_as_open(event.old)
        return Event(event.at, event.author, event.field, event.old, event.new, reopens)

    def _is_bug(self, kind: str | None) -> bool:
        name = fold(kind or "")
        return name in self._types or not {"bug", "defect"}.isdisjoint(name.split())

    def _rank(self, text: str | None) -> int | None:
        name = fold(text or "")
        for word in (name, *name.split()):
            if word in self._ranks:
                return self._ranks[word]
        # Teams start at 0 or at 1, and both mean the most urgent.
        numbered = _NUMBERED.match(name)
        return min(max(int(numbered[1]), 1), 5) if numbered else None
