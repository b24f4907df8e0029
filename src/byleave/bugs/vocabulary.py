"""What a tracker's words for statuses, types and priorities mean."""

import re
from collections.abc import Collection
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
    "クローズ, 完成, 已解决, 已关闭, 완료, "
    "fixed, complete, completed, finished, released, shipped, deployed, delivered, cancelled, "
    "canceled, rejected, declined, duplicate, invalid, obsolete, archived, won't do, won't fix, "
    "wontfix, wont fix, wont do, will not fix, cannot reproduce, can't reproduce, "
    "not reproducible, not a bug, notabug, works for me, worksforme, by design, as designed, "
    "works as designed, not planned, removed, abandoned, withdrawn, discarded, dropped, "
    "annulé, annulée, rejeté, rejetée, corrigé, doublon, abgebrochen, abgelehnt, abgewiesen, "
    "behoben, storniert, duplikat, cancelado, cancelada, rechazado, rechazada, duplicado, "
    "duplicada, rejeitado, annullato, geannuleerd, anulowane, odrzucone, rozwiązany, zamknięty, "
    "отменено, отменен, отклонен, отклонено"
)
_ENDS = folded("closed, resolved, cancelled, canceled, rejected")
_BUGS = folded(
    "bug, bugs, defect, incident, regression, crash, fault, error, vulnerability, bogue, anomalie, "
    "fehler, defecto, erro, errore, fout, błąd, ошибка, баг, "
    "дефект, помилка, バグ, 缺陷, 故障, 버그, błąd w programie"
)
_NOT_BUGS = folded(
    "task, sub-task, subtask, story, user story, epic, feature, new feature, feature request, "
    "improvement, enhancement, question, support, documentation, chore, test, test case, spike, "
    "initiative, wish, product backlog item, requirement, tâche, sous-tâche, récit, aufgabe, "
    "unteraufgabe, tarea, subtarea, historia, tarefa, zadanie, podzadanie, задача, история, "
    "not a bug"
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
# In a scale that has one of these, they alone are at the top, and the next ones move down.
_ABOVE_CRITICAL = folded("blocker, blocking, showstopper, immediate, bloquant, блокирующий")
_LOWERED = {
    **dict.fromkeys(folded("critical, urgent, critique, kritisch, crítica, критический"), 2),
    **dict.fromkeys(folded("major, majeur, серьезный"), 3),
}
_DENIED = re.compile(r"\b(?:not|non|no)(?: an?| very| so)? \w+")
_NUMBERED = re.compile(r"(?:p|s|pri|prio|priority|sev|severity)? ?(\d)")


def may_be_bug(kind: str | None) -> bool:
    """False for a type that is known to be something else."""
    return fold(kind or "") not in _NOT_BUGS


def _affirmed(name: str) -> list[str]:
    """The words of a folded name, without those that it denies, as in `Not a Bug`."""
    return _DENIED.sub("", name).split()


class Vocabulary:
    def __init__(self, settings: BugSettings) -> None:
        self._chosen = dict.fromkeys(map(fold, settings.done_statuses), False)
        self._chosen |= dict.fromkeys(map(fold, settings.open_statuses), True)
        self._types = _BUGS | set(map(fold, settings.bug_types))
        self._own_ranks = {fold(name): rank for name, rank in settings.ranks.items()}
        self._ranks = _RANKS | self._own_ranks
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
        # The resolution may follow the status, as in Bugzilla's. `Fixed in dev` is open.
        ends = _DONE if status.isupper() else _ENDS
        return name not in _DONE and name.partition(" ")[0] not in ends

    def presumed_bugs(self, types: Collection[str]) -> set[str]:
        """Of a tracker's types, if none is known as a bug, those not known as anything else."""
        if any(map(self.is_bug, types)):
            return set()
        return set(filter(may_be_bug, types))

    def lowered(self, scale: Collection[str]) -> dict[str, int]:
        """Of a tracker's priorities or severities, those that rank lower there than alone."""
        words = {name: _affirmed(fold(name)) for name in scale}
        if all(map(_ABOVE_CRITICAL.isdisjoint, words.values())):
            return {}
        return {
            name: _LOWERED[word]
            for name, some in words.items()
            for word in some
            if word in _LOWERED and _ABOVE_CRITICAL.isdisjoint(some)
            if self._own_ranks.keys().isdisjoint((fold(name), *some))
        }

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
        return name in self._types or not {"bug", "defect"}.isdisjoint(_affirmed(name))

    def _rank(self, text: str | None) -> int | None:
        name = fold(text or "")
        for word in (name, *_affirmed(name)):
            if word in self._ranks:
                return self._ranks[word]
        # Teams start at 0 or at 1, and both mean the most urgent.
        numbered = _NUMBERED.match(name)
        return min(max(int(numbered[1]), 1), 5) if numbered else None
