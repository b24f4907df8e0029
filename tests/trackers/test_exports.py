import csv
import gzip
import io
import json
import zipfile
from contextlib import suppress
from datetime import UTC, datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byleave.core.errors import InputError
from byleave.core.settings.bugs import BugSettings
from byleave.trackers.exports.dates import parse_date
from byleave.trackers.exports.detect import read_export
from byleave.trackers.exports.files import Export
from byleave.trackers.exports.reading import Reading
from tests.support.cli import byleave
from tests.support.trackers import bugs, everything, refusal, stored

HEADER = ["Summary", "Issue key", "Status", "Created", "Resolved", "Labels", "Labels"]
ROWS = [
    ['Café, "quoted"', "APP-1", "Closed", "20/Jul/23 3:25 PM", "22/Jul/23 3:25 PM", "a", "b"],
    ["Second", "APP-2", "Open", "05/Aug/23 9:00 AM", "", "", ""],
]
JULY = datetime(2023, 7, 20, 15, 25, tzinfo=UTC)
ISSUES = [
    {
        "key": "APP-1",
        "fields": {
            "summary": 'Café, "quoted"',
            "status": {"name": "Closed"},
            "created": "2023-07-20T17:25:00.000+0200",
            "resolutiondate": "2023-07-22T15:25:00.000+0000",
            "labels": ["a", "b"],
        },
    },
    {"key": "APP-2", "fields": {"summary": "Second", "status": {"name": "Open"}}},
]


def table(rows=(HEADER, *ROWS), **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["About this export"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(out)
    return out.getvalue()


def lines(items):
    return "".join(json.dumps(item) + "\n" for item in items)


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    problems = []
    reading = Reading(BugSettings(), lambda _: None, problems.append, **options)
    records = read_export(Export("export", io.BytesIO(data), 10**9), reading)
    return [record.bug for record in records], problems


FRENCH = ["Résumé", "Clé de ticket", "État", "Création", "Résolu", "Étiquettes", "Étiquettes"]
SAME = {
    "clean": table(),
    "semicolons": table(delimiter=";"),
    "tabs in utf-16": table(delimiter="\t").encode("utf-16"),
    "mark": table().encode("utf-8-sig"),
    "windows": table().encode("cp1252"),
    "old mac": table(lineterminator="\r"),
    "dressed": f"sep=,\nOur bugs\n\n{table()}\n,,,\nGenerated at Mon Jul 24 by Jira",
    "capitals": table([[name.upper() for name in HEADER], *ROWS]),
    "french": table([FRENCH, *ROWS]).replace("Jul", "juil.").replace("Closed", "Fermé"),
    "spaces": table().replace("APP-1", "app-1 ").replace("23 3:25", "23  3:25"),
    "camel case": table().replace("Created", "CreatedDate").replace("Resolved", "DateResolved"),
    "page footer": f"{table()}Page 1 of 1\n",
    "dotted time": table().replace("3:25 PM", "15.25"),
    "compact": table().replace("20/Jul/23 3:25 PM", "20230720152500"),
    **{
        f"unset as {unset}": table([HEADER, ROWS[0], [*ROWS[1][:4], unset, "", ""]])
        for unset in ("NaT", "#N/A", "Not resolved", "0000-00-00 00:00:00")
    },
    "gzip": gzip.compress(table().encode()),
    "xlsx": workbook(
        [["Title"], [], HEADER, [*ROWS[0][:3], JULY.replace(tzinfo=None), *ROWS[0][4:]], ROWS[1]]
    ),
    "gzipped xlsx": gzip.compress(workbook([HEADER, *ROWS])),
    "json lines": lines(ISSUES),
    "array": json.dumps(ISSUES, indent=2).encode("utf-16"),
    "reply": json.dumps({"startAt": 0, "issues": ISSUES, "total": 2}),
    "replies": json.dumps([{"issues": [issue]} for issue in ISSUES]),
}


@pytest.mark.parametrize("name", SAME)
def test_every_form_gives_the_same_bugs(name, saved, runtime):
    result = bugs("import", saved(SAME[name]))
    first, second = everything(runtime)
    assert (result["imported"], result["warnings"]) == (2, [])
    assert (first.key, first.title, first.labels) == ("APP-1", 'Café, "quoted"', ("a", "b"))
    assert (first.created, (first.resolved - first.created).days) == (JULY, 2)
    assert (first.open, second.open) == (False, True)
    assert (first.reopens, first.comment_count) == (None, None)


def test_an_unread_date_of_resolution_is_pointed_out(saved):
    (warning,) = bugs("import", saved(table().replace("Resolved", "Ended")))["warnings"]
    assert "one of Ended, use --map COLUMN=resolved" in warning


@pytest.mark.parametrize("status", ["Fixed", "Won’t Fix", "Cancelled", "Duplicate", "Rejeté"])
def test_a_status_that_ends_a_bug_is_resolved_unless_the_team_says_otherwise(saved, home, status):
    export = saved(table().replace("Closed", status))
    assert (bugs("import", export)["warnings"], bugs("stats")["open"]) == ([], 1)
    (home / "config.toml").write_text(f'[bugs]\nopen_statuses = ["{status}"]\n', encoding="utf-8")
    assert (bugs("import", export)["updated"], bugs("stats")["open"]) == (1, 2)


@pytest.mark.parametrize(
    "text",
    [
        *("20/Jul/23 3:25 PM", "20/Jul/23\n15:25", "20/juil./23 3:25 PM", "20. Juli 2023 15:25"),
        *("2023-07-20 15:25", "2023/07/20 15:25:00", "20.07.2023 15:25", "7/20/2023 3:25 pm"),
        *("Thu, 20 Jul 2023 17:25:00 +0200", "July 20th, 2023 at 3:25 p.m.", "1689866700"),
        *("2023-07-20 08:25:00 PDT", "45127.642361111", "20/июл/23 15:25", "20/7月/23 3:25 午後"),
    ],
)
def test_date_spellings(text):
    assert parse_date(text, None) == JULY


def test_day_and_month_are_never_guessed(saved, runtime):
    text = "Key,Title,Status,Created\nA-1,x,Open,01/02/2024\n"
    assert "line 2" in (said := refusal("import", saved(text)))
    assert "--date-order" in said
    bugs("import", saved(text), "--date-order", "month-first")
    assert stored(runtime, "A-1").created.month == 1
    bugs("import", saved(text + "A-2,y,Open,25/02/2024\n"))
    assert stored(runtime, "A-1").created.month == 2


def pages(folder, *dates):
    paths = [folder / f"{number}.csv" for number in range(len(dates))]
    for number, (path, day) in enumerate(zip(paths, dates, strict=True), 1):
        path.write_text(f"Key,Title,Status,Created\nA-{number},x,Open,{day}\n", "utf-8")
    return paths


@pytest.mark.parametrize(
    ("dates", "key", "month"),
    [
        (("01/02/2024", "25/02/2024"), "A-1", 2),
        (("02/25/2024", "01/02/2024"), "A-2", 1),
        (("01.02.2024", "02.25.2024"), "A-1", 1),
    ],
)
def test_pages_share_the_order_of_day_and_month(tmp_path, runtime, dates, key, month):
    bugs("import", *pages(tmp_path, *dates))
    assert stored(runtime, key).created.month == month


@pytest.mark.parametrize("others", [("25/02/2024", "02/25/2024"), ("25.02.2024",)])
def test_files_of_other_exports_settle_no_date(tmp_path, others):
    assert "--date-order" in refusal("import", *pages(tmp_path, "01/02/2024", *others))


def test_dotted_dates_are_not_guessed(tmp_path):
    assert "--date-order" in refusal("import", *pages(tmp_path, "01.02.2024"))


@pytest.mark.parametrize("keys", [("A-1", "B-1"), ("1", "2")])
def test_another_projects_file_settles_no_date(saved, keys):
    rows = zip(keys, ("01/02/2024", "25/02/2024"), strict=True)
    paths = [saved(f"Key,Title,Created\n{key},x,{day}\n", f"{key}.csv") for key, day in rows]
    assert "--date-order" in refusal("import", *paths)


def test_jira_repeats_its_columns():
    header = ["Issue key", "Status", "Status Category", "Comment", "Comment"]
    header += ["Custom field (Severity)", "Outward issue link (Duplicate)", "Priority"]
    row = ["A-1", "Shipped", "Terminé", "20/Jul/23 3:25 PM;ann;a;b", "plain", "S2", "A-7", "--"]
    (bug,), _ = read(table([header, row]))
    assert [(c.at, c.author, c.body) for c in bug.comments] == [
        (JULY, "ann", "a;b"),
        (None, None, "plain"),
    ]
    assert (bug.open, bug.severity, bug.priority) == (False, "S2", None)
    assert [(link.kind, link.other) for link in bug.links] == [("duplicates", "A-7")]


def test_comments_that_an_export_leaves_out_are_named_and_not_counted(saved, runtime):
    issue = {"key": "A-1", "fields": {"comment": {"total": 3, "comments": [{"body": "one"}]}}}
    assert "leaves out 2 comments" in bugs("import", saved(lines([issue])))["warnings"][0]
    assert stored(runtime, "A-1").comment_count == 1


def test_bugzilla_fills_the_resolved_date_of_open_bugs(saved, runtime):
    text = "bug_id,short_desc,bug_status,opendate,cf_last_resolved,bug_severity,keywords\n"
    text += '7,x,NEW,2020-01-01,2020-02-01,blocker,"crash, perf"\n8,y,VERIFIED,2020-01-01,,---,\n'
    bugs("import", saved(text, "old site.csv"))
    first, second = everything(runtime)
    assert (first.key, first.open, second.open) == ("old-site:7", True, False)
    assert (first.severity_rank, first.labels) == (1, ("crash", "perf"))


def test_own_columns_statuses_and_ranks(saved, runtime, monkeypatch):
    path = saved("Ref,Headline,Stage,Priority\n1,x,Parked,Sehr eilig\n")
    assert "--map" in refusal("import", path)
    assert "FIELD is one of" in refusal("import", path, "--map", "Ref=nothing")
    monkeypatch.setenv("BYLEAVE_BUGS_DONE_STATUSES", "parked")
    monkeypatch.setenv("BYLEAVE_BUGS_RANKS", '{"sehr eilig": 1}')
    mapped = ("--map", "ref=key", "--map", "Headline=summary", "--map", "Stage=status")
    result = bugs("import", path, *mapped, "--tracker", "ops")
    bug = stored(runtime, "ops:1")
    assert (bug.title, bug.open, bug.priority_rank) == ("x", False, 1)
    assert "no column gives created" in result["warnings"][0]


def test_github_labels_and_pull_requests(saved, runtime, monkeypatch):
    monkeypatch.setenv("BYLEAVE_BUGS_LABELS", '{"Ouch": "severity:Major"}')
    names = ("enhancement", "kind/bug", "Pri: 2", "Area - Query Editor", "ouch", "triage")
    issue = {"number": 3, "state": "CLOSED", "labels": [{"name": name} for name in names]}
    issue |= {"url": "https://github.com/Acme/Shop/issues/3", "comments": 4}
    result = bugs("import", saved(json.dumps([issue, {"number": 4, "pull_request": {"url": ""}}])))
    bug = stored(runtime, "shop:3")
    assert (result["imported"], result["skipped"], bug.comment_count) == (1, 1, 4)
    assert (bug.is_bug, bug.open, bug.priority_rank, bug.severity) == (True, False, 2, "Major")
    assert bug.components == ("Query Editor",)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (table([HEADER, ["a\nb", "APP-5"], ["x", ""], *ROWS]), "line 4: it has no key"),
        (table() + '"Fails,APP-3,Open,,,,\nScreen 15",APP-4,Closed,,,,\n', "line 4: a stray quote"),
        (table([HEADER, [*ROWS[0], "extra"], *ROWS]), "line 2: it has 8 cells"),
        (lines(ISSUES) + '{"key": \n' + lines(ISSUES), "line 3: it is not JSON"),
        (lines([*ISSUES, {"key": "A-1", "fields": {"issuelinks": [{"type": 1}]}}]), "line 3"),
    ],
)
def test_bad_rows_are_reported_with_their_line(content, problem, saved):
    result = bugs("import", saved(content))
    assert (result["skipped"], result["imported"] >= 2) == (1, True)
    assert any(problem in warning for warning in result["warnings"])


def inflating_workbook():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 25_000_000)
    return out.getvalue()


def repeating_workbook():
    """Every title is the one long shared string."""
    source, out = workbook([HEADER, *([0, f"A-{n}"] for n in range(800))]), io.BytesIO()
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/long.xml" ContentType="{kind}"/><Override'
    with zipfile.ZipFile(io.BytesIO(source)) as old, zipfile.ZipFile(out, "w", 8) as new:
        new.writestr("xl/long.xml", f'<sst xmlns="{space}"><si><t>{"x" * 30_000}</t></si></sst>')
        for name in old.namelist():
            text = old.read(name).decode().replace('t="n"', 't="s"')
            new.writestr(name, text.replace("<Override", listed, 1))
    return out.getvalue()


REFUSED = {
    "in a quote": (lambda: table() + '"Third', "cut short"),
    "in a row": (lambda: table() + "Third,APP-3,Op", "cut short"),
    "in a line": (lambda: lines(ISSUES)[:-9], "cut short"),
    "in an array": (lambda: json.dumps(ISSUES)[:-1], "cut short"),
    "in gzip": (lambda: gzip.compress(table().encode())[:-4], "cut short"),
    "in a workbook": (lambda: workbook([HEADER, *ROWS])[:-40], "cut short"),
    "empty": (lambda: "\n", "is empty"),
    "page": (lambda: "<html>Sign in</html>", "HTML"),
    "error": (lambda: '{"errorMessages": ["No such project"]}', "No such project"),
    "other json": (lambda: '{"name": "x"}', "no issue"),
    "arrays": (lambda: "[" * 100_000, "nested"),
    "objects": (lambda: '{"a":' * 100_000, "nested"),
    "deep field": (lambda: '{"fields":' + "[" * 150 + "]" * 150 + "}", "nested"),
    "gzip bomb": (lambda: gzip.compress(b"[{}," + b" " * 25_000_000), "unpacks"),
    "workbook bomb": (inflating_workbook, "unpacks"),
    "one string in many cells": (repeating_workbook, "unpacks"),
    "long row": (lambda: table() + "x" * 17_000_000, "over the limit"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refused_file_changes_nothing(name, saved, runtime):
    content, cause = REFUSED[name]
    assert cause in refusal("import", saved(table(), "good.csv"), saved(content()))
    assert everything(runtime) == []


TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\r\0\x1a\ufeff"), max_size=30)


@settings(max_examples=60)
@given(
    titles=st.lists(TEXT, min_size=1, max_size=5),
    delimiter=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    indent=st.sampled_from([None, 1]),
)
def test_any_text_survives_any_form(titles, delimiter, encoding, indent):
    rows = [(f"A-{number}", title) for number, title in enumerate(titles)]
    issues = [{"key": key, "fields": {"summary": title}} for key, title in rows]
    as_json = json.dumps({"issues": issues}, indent=indent, ensure_ascii=False)
    for text in (table([("Key", "Summary"), *rows], delimiter=delimiter), as_json):
        found, problems = read(text.encode(encoding))
        assert [bug.title.strip() for bug in found] == [title.strip() for title in titles]
        assert not problems


@settings(max_examples=200)
@given(name=st.sampled_from(sorted(SAME)), at=st.floats(0, 1), noise=st.binary(max_size=3))
def test_damage_gives_a_sentence_or_fewer_bugs(name, at, noise):
    data = SAME[name].encode() if isinstance(SAME[name], str) else SAME[name]
    cut = int(len(data) * at)
    for damaged in (data[:cut], data[:cut] + noise + data[cut + 1 :]):
        with suppress(InputError):
            assert len(read(damaged)[0]) <= 2


def test_a_reply_larger_than_any_buffer_is_read_whole():
    issues = [{"key": f"A-{n}", "fields": {"description": "é" * 650_000}} for n in range(3)]
    found, _ = read(json.dumps({"issues": issues}))
    assert [len(bug.description) for bug in found] == [650_000] * 3


def test_an_encoding_that_shows_late_is_read_and_one_that_changes_is_refused(saved, runtime):
    rows = "".join(f"A-{number},{'plain ' * 50}\n" for number in range(1000))
    start, end = f"Key,Summary\nB-1,Café\n{rows}", "B-2,Thé\n"
    assert "encoding" in refusal("import", saved(start.encode() + end.encode("cp1252")))
    bugs("import", saved((start.replace("é", "e") + end).encode("cp1252")))
    assert "Thé" in {bug.title for bug in everything(runtime)}


@pytest.mark.parametrize(
    "content",
    [
        table([HEADER, ["x", "APP-1", "Open", "2024-02-30", "", "", ""]]),
        lines([{"key": "APP-1", "fields": {"summary": "x", "created": "2024-02-30"}}]),
        lines([{"number": 1, "title": "x", "created_at": "2024-02-30"}]),
    ],
)
def test_a_bad_date_is_unknown_and_its_bug_stays(content, saved, runtime):
    result = bugs("import", saved(content))
    assert any("'2024-02-30' is not a date" in warning for warning in result["warnings"])
    assert [(bug.title, bug.created) for bug in everything(runtime)] == [("x", None)]


def test_text_with_commas_and_keys_is_no_stray_quote():
    text = "Steps, in order:\nA-2, then A-3, A-4, A-5, and, last, A-6\n1,2,3,4\n5,6,7,8"
    found, problems = read(table([("Key", "Title", "Status", "Body"), ("A-1", "x", "Open", text)]))
    assert ([bug.description for bug in found], problems) == ([text], [])


def test_a_number_in_a_sheet_keeps_the_zeros_that_it_shows():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (("Key", "Fix Version"), (1, 1.1), (2, 1.1), (3, 2), (4, 1.25)):
        book.active.append(row)
    for cell, shown in (("B2", "0.00"), ("B4", "0.0"), ("B5", "0.0")):
        book.active[cell].number_format = shown
    book.save(out)
    versions = [bug.fix_versions for bug in read(out.getvalue())[0]]
    assert versions == [("1.10",), ("1.1",), ("2.0",), ("1.25",)]


@pytest.mark.parametrize(
    ("column", "cell", "kind"),
    [
        ("Lien de ticket sortant (Duplicate)", "A-2", "duplicates"),
        ("Lien du ticket entrant (Bloquer)", "A-2", "blocked_by"),
        ("Enlace de incidencia saliente (Blocks)", "A-2", "blocks"),
        ("Wewnętrzne łącze do zgłoszenia (Blocks)", "A-2", "blocked_by"),
        ("Related issues", "Blocked by #2", "blocked_by"),
        ("Related issues", "Is duplicate of #2", "duplicates"),
    ],
)
def test_link_columns(column, cell, kind):
    (bug,), _ = read(table([("Key", "Summary", column), ("A-1", "x", cell)]))
    assert [(link.kind, link.other[-1]) for link in bug.links] == [(kind, "2")]


OTHER_TRACKERS = {
    "azure": "ID,Work Item Type,Title,State,Area Path,Created Date,Closed Date,Effort\n"
    "1,Bug,a,Active,Till,5/20/2025 8:00:00 AM,,\n"
    "2,Bug,b,Removed,Till,5/2/2025 8:00:00 AM,5/5/2025 8:00:00 AM,\n"
    "3,Task,c,New,Till,5/2/2025 8:00:00 AM,,\n",
    "gitlab": "Title,Issue ID,State,Created At (UTC),Closed At (UTC),Labels,Effort\n"
    'a,1,Open,2025-05-20 08:00:00,,"type::bug,area::Till",\n'
    "b,2,Closed,2025-05-02 08:00:00,2025-05-05 08:00:00,bug,\n"
    "c,3,Open,2025-05-02 08:00:00,,,\n",
    "linear": "ID,Team,Title,Status,Labels,Created,Completed,Canceled,Effort\n"
    'T-1,T,a,Todo,"Bug, area: Till",Tue May 20 2025 08:00:00 GMT+0000 (GMT),,,\n'
    "T-2,T,b,Binned,Bug,2025-05-02T08:00:00Z,,2025-05-05T08:00:00Z,\n"
    "T-3,T,c,Todo,Feature,2025-05-02T08:00:00Z,,,\n",
    "redmine": "#,Tracker,Status,Subject,Category,Created,Closed,Effort\n"
    "1,Bug,Feedback,a,Till,05/20/2025 08:00 AM,,\n"
    "2,Bug,Rejected,b,,05/02/2025 08:00 AM,05/05/2025 08:00 AM,\n"
    "3,Support,New,c,,05/02/2025 08:00 AM,,\n",
}


@pytest.mark.parametrize("name", OTHER_TRACKERS)
def test_other_trackers_need_no_flag(name, saved, runtime):
    result, figures = bugs("import", saved(OTHER_TRACKERS[name])), bugs("stats")
    assert (result["warnings"], "Effort" in result["unused_columns"]) == ([], True)
    assert (figures["total"], figures["open"], figures["median_days_to_resolve"]) == (2, 1, 3)
    assert stored(runtime, "1").components == ("Till",)


def test_repeated_warnings_are_counted(saved):
    rows = "".join(f"A-{n},x,Open,day {n}\n" for n in range(300))
    warnings = bugs("import", saved(f"Key,Title,Status,Created\n{rows}"))["warnings"]
    assert (len(warnings), warnings[-1].startswith("295 more like this")) == (6, True)


@pytest.mark.parametrize(
    "content",
    [
        'Key,Title\nA-1,"Fails\nA-2,Screen 15"\n',
        'ID,Title,Status\n7,"Fails,Open\n19,Screen 15",Closed\n',
        'ID,Title,Body\n7,Fails,"at once\n8,Blank,at 15"\n',
        'Key, Title, Status, Body\nA-1, "Fails, Open, x\nA-2, Screen 15", Closed, y\n',
        'ID, Created, Body\n7, 2024-01-13, "at once\n19, 2024-01-14, at 15"\n',
    ],
)
def test_a_stray_quote_in_a_narrow_or_a_spaced_table(content):
    found, (problem,) = read(content)
    assert (found, "a stray quote" in problem) == ([], True)


def test_numbers_in_a_narrow_table_s_text_are_no_stray_quote():
    found, problems = read('ID,Title,Body\n7,Fails,"It prints:\n1,2,3\n4, 5, 6"\n')
    assert (len(found), problems) == (1, [])


def test_a_linear_export_is_listed_as_linear_s(saved):
    bugs("import", saved("ID,Team,Title,Status,Completed,Canceled\nENG-1,Core,Fails,Todo,,\n"))
    assert [(one["name"], one["kind"]) for one in bugs("trackers")["trackers"]] == [
        ("ENG", "linear")
    ]


def test_denied_and_compound_words_are_read_for_what_they_say(saved, runtime):
    rows = [
        ("Key", "Type", "Status", "Priority"),
        ("A-1", "Not a Bug", "Closed - Fixed", "Non-Critical"),
        ("A-2", "Bug", "Resolved (Won't Fix)", "Not urgent"),
        ("A-3", "Bug", "Fixed in dev", "High - no workaround"),
        ("A-4", "Bug", "Unresolved", "P3 - not urgent"),
        ("A-5", "Bug", "Unassigned", "Unassigned"),
    ]
    bugs("import", saved(table(rows)))
    assert [(bug.is_bug, bug.open, bug.priority_rank) for bug in everything(runtime)] == [
        (False, False, None),
        (True, False, None),
        (True, True, 2),
        (True, True, 3),
        (True, True, None),
    ]


def test_no_export_goes_into_a_local_tracker(saved):
    bugs("create", "a")
    assert "filed in byleave" in refusal("import", saved("Key,Title\nX1,b\n"), "--tracker", "LOCAL")
    assert bugs("create", "b")["key"] == "LOCAL-2"


def test_an_edit_keeps_a_label_that_holds_a_comma(saved, runtime):
    bugs("import", saved('Key,Title,Labels,Labels\nA-1,a,"needs info, maybe",ui\n'))
    bugs("edit", "A-1", "--labels", "needs info, maybe,x")
    assert everything(runtime)[0].labels == ("needs info, maybe", "x")
    assert "needs info, maybe, x, y" in byleave("ask", 'label A-1 "y"').out
