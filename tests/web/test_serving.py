import re

import pytest


def get(server, path, **headers):
    return server.stranger.get(server.url + path, headers=headers)


@pytest.mark.parametrize("path", ["/", "/welcome", "/inbox/p1", "/bugs/a/b:1", "/settings/users"])
def test_the_app_is_at_its_addresses_under_a_strict_policy(idle_server, path):
    answer = get(idle_server, path)
    assert (answer.status_code, answer.headers["cache-control"]) == (200, "no-cache")
    assert '<div id="root">' in answer.text
    policy = answer.headers["content-security-policy"]
    assert set(re.findall(r" ([^ ;]+)(?=;|$)", policy)) == {"'none'", "'self'"}
    assert "unsafe" not in policy
    assert "frame-ancestors 'none'" in policy
    assert answer.headers["x-content-type-options"] == "nosniff"


def test_assets_are_immutable_and_gzipped_for_those_who_take_it(idle_server):
    script = re.search(r'src="(/assets/[^"]+)"', get(idle_server, "/").text)[1]
    packed = get(idle_server, script)
    plain = get(idle_server, script, **{"accept-encoding": "identity"})
    assert packed.headers["content-type"].startswith("text/javascript")
    assert "immutable" in packed.headers["cache-control"]
    assert packed.headers["content-encoding"] == "gzip"
    assert "content-encoding" not in plain.headers
    assert packed.content == plain.content


@pytest.mark.parametrize("path", ["/api/v1/none", "/assets/gone.js", "/assets/..%5Cindex.html"])
def test_what_is_not_a_page_stays_a_json_404(idle_server, path):
    answer = get(idle_server, path, accept="text/html")
    assert (answer.status_code, answer.json()["error"]["code"]) == (404, "not_found")


def test_a_mistyped_address_is_a_page_only_for_a_browser(idle_server):
    page = get(idle_server, "/inboxx", accept="text/html")
    assert (page.status_code, '<div id="root">' in page.text) == (404, True)
    assert get(idle_server, "/inboxx").json()["error"]["code"] == "not_found"


def test_the_licences_of_bundled_packages_ship(idle_server):
    assert "react-dom" in get(idle_server, "/static/licences.txt").text
