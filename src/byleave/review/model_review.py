"""The model's part of a review: hands the reviewer its material, and checks what comes back."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from byleave.agents.calls import Agent
from byleave.agents.wiring import open_agents
from byleave.bugs.linking import Links
from byleave.code.workspace import Workspace
from byleave.core.finding import Finding
from byleave.core.step import Step
from byleave.core.text import plural
from byleave.core.usage import Usage
from byleave.inbox.gate import gate_of
from byleave.review.agent.graph import TOOLS, Reading, Reviewer, readings_of
from byleave.review.agent.material import Material
from byleave.review.agent.verifier import verify
from byleave.review.analysis import Analysis
from byleave.review.check import Failure, NotRun
from byleave.review.gathering import gather
from byleave.review.learning.drops import bearing_on, past_verdicts
from byleave.review.report import Report, build_report
from byleave.review.summaries import checked_summary
from byleave.review.unread import Unread
from byleave.review.vetting import vet, within_budget
from byleave.runs.drive import run_while_held
from byleave.runs.graphs import advance
from byleave.runs.lease import Lease


def review_with_model(
    lease: Lease,
    workspace: Workspace,
    analysis: Analysis,
    unread: Mapping[str, Unread],
    discussion: str,
    links: Links | None,
    progress: Callable[[str], None],
) -> tuple[Report, tuple[str, ...], list[Finding]]:
    """The whole report, the digests of the hunks that the model finished, and its spares."""

    async def work() -> tuple[Report, tuple[str, ...], list[Finding]]:
        async with open_agents(lease, workspace, "review") as make_agent:
            agent = await make_agent("reviewer", TOOLS)
            settings = lease.runtime.settings
            material = gather(workspace, settings, analysis, unread, discussion, links)
            material = await _with_drops(lease, agent, workspace, material)
            graph = Reviewer(material, agent, progress).graph()
            readings = readings_of(await advance(lease, graph, {"pending": [], "readings": []}))
            claims = [claim for reading in readings for claim in reading.claims]
            held, dropped = vet(claims, material.files, analysis.findings, workspace)
            if deep := [one for one in held if one.path in material.thorough]:
                progress(f"{agent.model.name} is verifying {plural(len(deep), 'finding')}.")
            verified = await verify(await make_agent("verifier", TOOLS), material, deep)
        dropped += Counter(duplicate=len(deep) - len(verified.findings))
        held = [one for one in held if one.path not in material.thorough] + verified.findings
        findings, spares = within_budget(held, dropped, workspace)
        detail = f"Checked {plural(len(claims), 'finding')} and kept {len(findings)}"
        await agent.journal.record(agent.start_step()("code", detail))
        failed = verified.failures | _failures(readings)
        summary = (
            next((one.summary for one in readings if one.summary), "") * material.wants_summary
        )
        whole = replace(
            analysis,
            findings=analysis.findings + findings,
            failures=analysis.failures
            + [Failure("model", failed[one], one) for one in sorted(failed)],
            not_run=analysis.not_run + [NotRun("model", said) for said in agent.shortfalls],
            model_summary=checked_summary(summary, workspace) or analysis.model_summary,
        )
        steps = agent.journal.steps
        report = replace(
            build_report(workspace.change, whole),
            model=_answerers(steps) or agent.model.name,
            usage=sum((step.usage for step in steps), Usage()),
            dropped=dict(dropped),
            run=lease.run,
        )
        return report, _finished(readings, unread, verified.failures), spares

    return run_while_held(lease, work())


async def _with_drops(
    lease: Lease, agent: Agent, workspace: Workspace, material: Material
) -> Material:
    finish_step = agent.start_step()
    drops = past_verdicts(gate_of(lease.runtime), workspace.change.repository)[0]
    if shown := bearing_on(drops, material.files):
        places = ", ".join(dict.fromkeys(one.target for one in shown))
        await agent.journal.record(
            finish_step("code", f"Showed {plural(len(shown), 'earlier drop')}: {places}")
        )
    return replace(material, dropped=[agent.mask(str(one)) for one in shown])


def _failures(readings: Sequence[Reading]) -> dict[str, str]:
    """By path, why a part of it was not read."""
    return {
        piece.path: reading.failure
        for reading in reversed(readings)
        if reading.failure
        for piece in reading.portion.pieces
    }


def _finished(
    readings: Sequence[Reading], unread: Mapping[str, Unread], unverified: Collection[str]
) -> tuple[str, ...]:
    failed = (piece for one in readings if one.failure for piece in one.portion.pieces)
    missed = {unread[piece.path].digests[piece.hunk] for piece in failed}
    missed.update(name for path in unverified for name in unread[path].digests)
    return tuple(name for each in unread.values() for name in each.digests if name not in missed)


def _answerers(steps: Sequence[Step]) -> str:
    return ", ".join(dict.fromkeys(step.model for step in steps if step.model and step.usage.calls))
