"""One declaration gives a command, a route and a tool."""

import re
import sys
from pathlib import Path

import pytest

from byleave.bugs import answers
from byleave.bugs.filters import Filter
from byleave.bugs.tools.operations import as_tool
from byleave.cli.commands.bugs import LISTED
from byleave.core.operation import operations_in
from byleave.server.operations import add_route
from byleave.server.routing import Router
from scripts.openapi import document
from scripts.reference import every_command
from tests.support.cli import byleave
from tests.support.sample_bugs import load
from tests.support.tools import session_for

__all__ = ["load"]


def test_every_interface_takes_every_filter():
    paths, commands, filters = document()["paths"], every_command(), set(vars(Filter()))
    declared = [
        one for one in operations_in(answers.__name__) if "only" in one.handler.__annotations__
    ]
    assert len(declared) > 7
    for one in declared:
        offered = []
        if one.command:
            offered.append({each.name for each in commands[f"bugs {one.command}"].params})
        if one.route:
            offered.append({p["name"] for p in paths[f"/api/v1{one.route}"]["get"]["parameters"]})
        if one.tool:
            offered.append(set(as_tool(one).input_schema["properties"]))
        assert all(filters <= names for names in offered), one.name


@pytest.fixture
def example(tmp_path, monkeypatch):
    guide = (Path(__file__).parents[2] / "CONTRIBUTING.md").read_text("utf-8")
    code = re.search(r"## Add a bug figure.*?```python\n(.*?)```", guide, re.S)[1]
    (tmp_path / "ownership.py").write_text(code, "utf-8")
    monkeypatch.setattr(answers, "__path__", [*answers.__path__, str(tmp_path)])
    yield next(one for one in operations_in(answers.__name__) if one.command == "owned")
    del sys.modules[f"{answers.__name__}.ownership"]


def test_the_figure_in_the_guide_works(example, load):
    runtime = load("Key,Summary,Assignee,Component\nA-1,a,kim,Cart\nA-2,b,,Cart\nA-3,c,lee,Web\n")
    assert re.search(r"Owned +2", byleave("bugs", "owned").out)
    assert byleave("bugs", "owned", "--component", "Cart", "--format", "csv").out.split() == [
        '"owned"',
        "1",
    ]
    assert as_tool(example).call(session_for(runtime), {"component": "Web"})["owned"] == 1
    router = Router("bugs")
    add_route(router, example)
    assert [route.path for route in router.api.routes] == ["/api/v1/bugs/owned"]


def test_the_help_lists_every_operation_that_has_a_command():
    listed = byleave("bugs", "--help").out
    commands = {one.command for one in operations_in(answers.__name__) if one.command}
    assert commands == LISTED.keys()
    assert all(f"\n  {name} " in listed for name in commands)
