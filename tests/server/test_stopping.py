import os

from tests.support.server import serving


def test_a_server_that_works_the_queue_stops_cleanly(each_database, home):
    with serving(os.environ):
        assert list(home.glob("runs/*/*.lock"))
    assert not list(home.glob("runs/*/*.lock"))
