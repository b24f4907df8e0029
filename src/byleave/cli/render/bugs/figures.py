"""Counts, trends and ages as blocks."""

from byleave.bugs.answers.metrics import Metrics, Share
from byleave.cli.render.bugs.blocks import Block, Facts, Table


def metrics_blocks(result: Metrics) -> list[Block]:
    facts = [
        *(("Total", result.total), ("Open", result.open), ("Resolved", result.resolved)),
        ("Median days to resolve", result.median_days_to_resolve),
        ("90th percentile", result.p90_days_to_resolve),
        *(("Comments", result.comments), ("Reopened", result.reopened)),
    ]
    blocks: list[Block] = [Facts(facts)]
    for name, shares in breakdowns(result).items():
        rows = [(share.name, share.total, share.open) for share in shares]
        blocks.append(
            Table((name.title(), "Total", "Open"), rows, "Open" if result.open else "Total")
        )
    return blocks


def breakdowns(result: Metrics) -> dict[str, list[Share]]:
    names = ("priority", "severity", "status", "component")
    return {name: shares for name in names if (shares := getattr(result, f"by_{name}"))}


def metrics_rows(result: Metrics) -> list[dict[str, object]]:
    """One figure a row, for a spreadsheet."""
    plain = {k: v for k, v in vars(result).items() if k != "basis" and not k.startswith("by_")}
    rows: list[dict[str, object]] = [
        {"figure": key, "by": "", "name": "", "value": value} for key, value in plain.items()
    ]
    return rows + [
        {"figure": figure, "by": by, "name": share.name, "value": getattr(share, figure)}
        for by, shares in breakdowns(result).items()
        for share in shares
        for figure in ("total", "open")
    ]
