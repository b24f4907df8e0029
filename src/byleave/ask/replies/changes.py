"""A pull request or another change: its review, its docs, its files and what was said."""

import posixpath
from collections import Counter
from functools import partial

from byleave.ask.agent.state import Part
from byleave.ask.agent.tool_runner import ToolRunner
from byleave.ask.replies.wording import Data, ask_back, more, quoted, say
from byleave.core.finding import Place, also_at
from byleave.core.text import plural, shorten

_SHOWN = 10
_MAX_FILES = 40
_MAX_PULLS = 20
_MAX_FOLDERS = 5
_DIFF_LINES = 120
_CUT = "There is more than fits here."


async def review(runner: ToolRunner, args: Data) -> Part:
    turn, change, post = runner.turn, _follow(runner, args), args["post"]
    if post and not change:
        return ask_back(runner, "On which pull request?", "post a review on PR {}")
    if post:
        await runner.require_writable("propose_review", {"repo": turn.focus.repo, "change": change})
    if post or turn.by_model:
        work = partial(runner.services.review, turn.focus.repo, change, post, turn.by_model)
        data = await runner.run_graph("analyze_patch", change, work)
    else:
        data = await runner.get("analyze_patch", change=change)
    # The reason for an approval says how much it is worth.
    verdict = "" if data["verdict"] == "approve" else f"{data['verdict'].replace('_', ' ')}. "
    lines = [
        f"Review of {data['change']['description']}: {verdict}{data['verdict_reason']}",
        data["summary"],
        data["not_checked"] or None,
        *_finding_lines(data),
    ]
    if post and not data["proposal"]:
        lines.append(data["not_proposed"] or "There is nothing new to post.")
    return say(
        runner,
        lines,
        "answered" if data["complete"] and not data.get("not_proposed") else "incomplete",
    )


def _finding_lines(data: Data) -> list[str | None]:
    findings = data["findings"]
    lines: list[str | None] = []
    for one in findings[:_SHOWN]:
        place = f"{one['path']}:{one['line']}" if one["line"] else one["path"] or "the whole change"
        also = also_at([Place(**each) for each in one["related"]])
        lines.append(f"- {one['severity']}, {place}: {one['message']} {also}".rstrip())
    lines.append(more(len(findings), _SHOWN) or (_CUT if data.get("next_offset") else None))
    lines += dict.fromkeys(f"Failed: {one['check']}: {one['reason']}" for one in data["failures"])
    lines += [f"Not run: {one['check']}: {one['reason']}" for one in data["not_run"]]
    lines += [
        *data["change"]["notes"],
        None if data.get("model") else "Only the checks ran, with no model.",
    ]
    return lines


async def summary(runner: ToolRunner, args: Data) -> Part:
    change = _follow(runner, args)
    lines: list[str | None] = []
    if change.startswith(("#", "http")):
        lines += _pull_lines(await runner.get("get_pr_info", change=change))
    data = await runner.get("analyze_patch", change=change)
    api = await runner.get("diff_public_api", change=change)
    lines += [*_api_lines(api), _main_folders(data), data["summary"], *_finding_lines(data)]
    return say(runner, lines, "answered" if data["complete"] else "incomplete")


def _main_folders(data: Data) -> str | None:
    sizes: Counter[str] = Counter()
    for one in data["files"]:
        sizes[posixpath.dirname(one["path"])] += one["added"] + one["removed"]
    named = [
        f"{f'`{folder}/`' if folder else 'the top folder'} ({plural(size, 'line')})"
        for folder, size in sizes.most_common(_MAX_FOLDERS)
    ]
    among = f" of its first {plural(len(data['files']), 'file')}" if data["next_offset"] else ""
    return f"Main folders{among}: {', '.join(named)}." if named else None


async def check_docs(runner: ToolRunner, args: Data) -> Part:
    data = await runner.get("should_update_docs", change=_follow(runner, args))
    docs = "needs docs" if data["needs_docs"] else "needs no docs"
    log = "a changelog entry" if data["needs_changelog"] else "no changelog entry"
    lines = [f"This change ({data['change']}) {docs}, and {log}."]
    if data["unread"] and not data["needs_docs"]:
        lines = [f"I cannot tell if this change ({data['change']}) needs docs."]
        lines += [f"It needs {log}."] * data["needs_changelog"]
    lines += [f"- {one['message']}" for one in data["reasons"][:_SHOWN]]
    lines += [
        f"- Stale: {one['path']}:{one['line']} names `{one['name']}`."
        for one in data["stale"][:_SHOWN]
    ]
    if data["needs_docs"] and data["targets"]:
        lines.append(f"The best pages: {', '.join(one['path'] for one in data['targets'][:3])}.")
    unread = dict.fromkeys([*data["unread"], *(one["path"] for one in data["unparsed"])])
    lines += [f"Not read: {path}" for path in [*unread][:_SHOWN]]
    lines += [f"Not run: {one}" for one in data["not_run"]]
    cut = data["next_offset"] or max(len(data["reasons"]), len(data["stale"])) > _SHOWN
    return say(runner, [*lines, _CUT if cut else None])


async def draft_docs(runner: ToolRunner, args: Data) -> Part:
    turn, change = runner.turn, _follow(runner, args)
    await runner.require_writable("draft_docs", {"repo": turn.focus.repo, "change": change})
    work = partial(runner.services.draft_docs, turn.focus.repo, change, turn.by_model)
    data = await runner.run_graph("should_update_docs", change, work)
    head = "I drafted docs" if data["proposal"] else "I have no docs to propose"
    lines = [f"{head} for {data['change']}.", *(f"- {one}" for one in data["reasons"][:_SHOWN])]
    lines += [f"Failed: {one}" for one in data["failures"]]
    if not data["proposal"]:
        lines += [*(f"Left to write: {one}" for one in data["left"]), data["not_proposed"]]
    return say(
        runner, lines, "incomplete" if data["failures"] or data["not_proposed"] else "answered"
    )


async def api_changes(runner: ToolRunner, args: Data) -> Part:
    data = await runner.get("diff_public_api", change=_follow(runner, args))
    return say(runner, _api_lines(data))


def _api_lines(data: Data) -> list[str | None]:
    changes, at_least = data["changes"], "at least " * bool(data["next_offset"])
    breaking = sum(one["breaking"] for one in changes)
    head = (
        f"This change ({data['change']}) makes {at_least}{plural(len(changes), 'change')} to "
        "the public API"
    )
    lines = [
        f"- {'Breaking: ' * one['breaking']}`{one['name']}` {one['description']}"
        for one in changes[:_SHOWN]
    ]
    unread = [f"Not read: {path}" for path in list(data["unparsed"])[:_SHOWN]]
    return [f"{head}, {breaking} breaking.", *lines, more(len(changes), _SHOWN), *unread]


async def files(runner: ToolRunner, args: Data) -> Part:
    data = await runner.get("list_pr_files", change=_follow(runner, args))
    shown = data["files"][:_MAX_FILES]
    lines = [f"- {one['path']} ({one['kind']}, +{one['added']} -{one['removed']})" for one in shown]
    head = (
        f"This change ({data['change']}) touches "
        f"{plural(data['total'], 'file')}{':' if shown else '.'}"
    )
    return say(runner, [head, *lines, more(data["total"], len(shown))])


async def diff(runner: ToolRunner, args: Data) -> Part:
    data = await runner.get("read_diff", change=_follow(runner, args), path=args["path"])
    lines = data["text"].split("\n")
    cut = (
        f"{_CUT} Ask for the diff of one file."
        if data["next_offset"] or len(lines) > _DIFF_LINES
        else None
    )
    return say(runner, [f"The diff of {data['change']}:", *lines[:_DIFF_LINES], cut])


async def info(runner: ToolRunner, args: Data) -> Part:
    return say(runner, _pull_lines(await runner.get("get_pr_info", change=_follow(runner, args))))


def _pull_lines(pull: Data) -> list[str | None]:
    state = f"{pull['state']}{', a draft' * pull['draft']}"
    return [
        f"{pull['url']}: {pull['title']}",
        f"By {pull['author']}, {state}, from {pull['head_branch']} into {pull['base_branch']}.",
        f"Labels: {', '.join(pull['labels'])}." if pull["labels"] else None,
        quoted(pull["description"]) if pull["description"].strip() else None,
    ]


async def open_pulls(runner: ToolRunner, args: Data) -> Part:
    data = await runner.get("list_open_prs")
    shown = data["pulls"][:_MAX_PULLS]
    lines = [f"{plural(data['total'], 'pull request is', 'pull requests are')} open."]
    for one in shown:
        facts = (one["author"], one["opened"] and f"opened {one['opened']}", "draft" * one["draft"])
        title = shorten(one["title"], 120)
        lines.append(f"- PR {one['number']}: {title} ({', '.join(filter(None, facts))})")
    return say(runner, [*lines, more(data["total"], len(shown))])


async def comments(runner: ToolRunner, args: Data) -> Part:
    data = await runner.get("get_pr_comments", change=_follow(runner, args))
    shown, lines = data["comments"][:_SHOWN], []
    for one in shown:
        where = (
            f" on {one['path']}:{one['line']}"
            if one["path"]
            else f" ({one['verdict']})" * bool(one["verdict"])
        )
        lines.append(f"- {one['author']}{where}: {shorten(' '.join(one['text'].split()), 300)}")
    return say(
        runner,
        [f"It has {plural(data['total'], 'comment')}.", *lines, more(data["total"], len(shown))],
    )


def _follow(runner: ToolRunner, args: Data) -> str:
    change: str = args["change"]
    if change.isdigit() and len(change) < 7:  # A model may leave the sign out.
        change = f"#{change}"
    runner.turn.focus.change, runner.turn.focus.last = change, "change"
    return change
