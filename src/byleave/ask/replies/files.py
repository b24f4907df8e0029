"""Reading and searching the repository, and its written rules."""

import re
from pathlib import PurePosixPath

from byleave.ask.agent import recovery
from byleave.ask.agent.state import Choice, Part
from byleave.ask.agent.tool_runner import ToolRunner, error_of
from byleave.ask.replies.wording import Data, quoted, say
from byleave.core.errors import InputError
from byleave.core.text import plural
from byleave.core.tool_result import ToolResult
from byleave.core.words import fold

_LINES = 120
_SHOWN = 20
_STEM = 4


async def read(runner: ToolRunner, args: Data) -> Part:
    lines = {"start_line": args["first"], "end_line": args["last"] or args["first"] + _LINES - 1}
    result = await runner.attempt("read_file", path=args["path"], **lines)
    data = result.data
    if data is None:
        near = await near_files(runner, args["path"], result)
        typed, found = PurePosixPath(args["path"].lower()), PurePosixPath(near[0].lower())
        if len(near) > 1 or typed.name not in (found.name, found.stem):
            raise which_file(runner, args["path"], near)
        data = await runner.get("read_file", path=near[0], **lines)
    runner.turn.focus.path, runner.turn.focus.last = data["path"], "path"
    shown = data["text"].split("\n") if data["text"] else []
    last = args["first"] + len(shown) - 1
    part = f", of which these are {args['first']} to {last}" * (len(shown) < data["total_lines"])
    return say(runner, [f"{data['path']} has {plural(data['total_lines'], 'line')}{part}.", *shown])


async def near_files(runner: ToolRunner, path: str, failed: ToolResult) -> list[str]:
    """Raises unless the error is a missing file and a search by name finds some."""
    if failed.code != "no_file":
        raise error_of(failed)
    if near := await recovery.files_like(runner, path):
        return near
    raise InputError(f"I found no file like `{path}`; check its name.")


def which_file(runner: ToolRunner, path: str, near: list[str]) -> InputError:
    focus, asked = runner.turn.focus, runner.turn.question.replace("{}", "")
    if path in asked:
        focus.pending, focus.offer = asked.replace(path, "{}", 1), near[0] * (len(near) == 1)
        runner.turn.choices = [Choice(one) for one in near]
    return InputError(f"Did you mean {' or '.join(near)}?")


async def search(runner: ToolRunner, args: Data) -> Part:
    query, path = args.get("query", ""), args.get("path") or args.get("folder", "")
    data = await runner.get("search_code", query=query, path=path)
    matches, what = data["matches"], "line" if query else "file"
    definitions = [one for one in matches if "defined" in args and _defines(one["text"], query)]
    if definitions:
        matches, what = definitions, "likely definition"
    shown = matches[:_SHOWN]
    if len({one["path"] for one in shown}) == 1:
        runner.turn.focus.path, runner.turn.focus.last = shown[0]["path"], "path"
    count = "at least " * bool(data["next_offset"]) + plural(len(matches), what)
    head = f"I found {count} for `{query or path}`" + f" in `{path}`" * bool(query and path)
    if "defined" in args and matches and not definitions:
        head += ", but none looks like its definition"
    lines = [
        f"- {one['path']}:{one['line']}: {one['text']}" if query else f"- {one['path']}"
        for one in shown
    ]
    cut = f"These are the first {_SHOWN}." if len(matches) > _SHOWN else None
    return say(runner, [f"{head}.", *lines, cut, None if data["next_offset"] else data["left_out"]])


def _defines(line: str, name: str) -> bool:
    keyword = r"\b(?:def|class|func|function|type|interface|struct|fn|const|let|var)\b"
    name = re.escape(name)
    assigned = rf"^{name}\s*[:=]|\b{name}\s*[:=]\s*(?:async )?(?:function\b|\([^)]{{0,500}}\) =>)"
    return bool(re.search(rf"{keyword}[^=]{{0,200}}?\b{name}\b|{assigned}", line))


async def public_api(runner: ToolRunner, args: Data) -> Part:
    data = await runner.get("get_public_api", path=args["path"])
    symbols = data["symbols"]
    count = "at least " * bool(data["next_offset"]) + plural(len(symbols), "public symbol")
    lines = [
        f"- {one['name']} ({one['kind']}, {one['path']}:{one['line']})" for one in symbols[:_SHOWN]
    ]
    cut = f"These are the first {_SHOWN}; name a file for fewer." if len(symbols) > _SHOWN else None
    return say(
        runner,
        [f"I found {count}.", *lines, cut, *(f"Not read: {one}" for one in data["unparsed"])],
    )


async def policy(runner: ToolRunner, args: Data) -> Part:
    data = await runner.get("search_policy", query=args["query"])
    if not data["results"]:
        return say(runner, ["No written rule, and no part of the handbook, speaks of that."])
    best, *others = data["results"]
    # The team's own rule outranks the handbook, so it is shown even when it matches less well.
    own = [one for one in others[:2] if one["source"] == "team" and best["source"] != "team"][:1]
    lines = [f"The closest rule is in {best['citation']}:", quoted(best["text"], 1200)]
    found = fold(" ".join(f"{one['citation']} {one['text']}" for one in (best, *own)))
    if not any(word[:_STEM] in found for word in fold(args["query"]).split()):
        lines.insert(0, f"I found no rule with the words “{args['query']}”.")
    for one in own:
        lines += [f"The team's own {one['citation']} says:", quoted(one["text"], 1200)]
    also = [one["citation"] for one in others[:2] if one not in own]
    return say(runner, [*lines, f"See also: {'; '.join(also)}." if also else None])
