"""Several exports in one form."""

import json

import pytest

from tests.support.queue import work_off
from tests.support.sample_bugs import ISSUES
from tests.support.server import IDLE, serving

PART = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n%s\r\n'
END = b"--edge--\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = str(tmp_path_factory.mktemp("home"))
    with serving({"BYLEAVE_HOME": home, "BYLEAVE_SERVER_UPLOAD_MEGABYTES": "1", **IDLE}) as served:
        yield served


def test_files_of_one_name_are_one_job(server):
    engineer = server.user("engineer")
    files = [("file", ("../page.json", json.dumps(part))) for part in (ISSUES[:2], ISSUES[2:])]
    job = engineer.post("/trackers/import", files=files).json()["id"]
    work_off(server.site)
    assert engineer.get(f"/jobs/{job}").json()["result"]["imported"] == len(ISSUES)


@pytest.mark.parametrize("names", [("магазин", "почта"), ("काम", "कीम"), ("🐛", "🔥")])
def test_names_in_another_alphabet_are_separate_trackers(server, names):
    engineer = server.user("engineer")
    rows = "id,title,status,created\n1,{},open,2024-01-05\n"
    files = [("file", (f"{name}.csv", rows.format(name))) for name in names]
    job = engineer.post("/trackers/import", files=files).json()["id"]
    work_off(server.site)
    result = engineer.get(f"/jobs/{job}").json()["result"]
    assert (result["imported"], len(result["trackers"])) == (2, 2)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        pytest.param(PART % b"a" + PART % b"b", "malformed", id="cut off"),
        pytest.param(b"--edge\r\nno header\r\n", "malformed", id="bad header"),
        pytest.param(END, "no file", id="no file"),
        pytest.param(PART % b"a" + PART % b"" + END, "a.csv is empty", id="empty file"),
        pytest.param(PART.replace(b'"file"', b'"map"') % b"a" + END, "only files", id="option"),
        pytest.param(PART % b"a" * 1001 + END, "more than 1,000", id="too many"),
        pytest.param(PART % (b"a" * 600_000) * 2 + END, "over the limit", id="too large in all"),
    ],
)
def test_a_bad_form_queues_nothing(server, body, said):
    engineer = server.user("engineer", "careless")
    headers = {"content-type": "multipart/form-data; boundary=edge"}
    answer = engineer.post("/trackers/import", content=body, headers=headers)
    assert answer.is_client_error
    assert said in answer.json()["error"]["message"]
    assert engineer.get("/jobs").json()["items"] == []
