from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from byleave.core.scope import Scope
from byleave.core.settings.rate import RateSettings
from byleave.store.database import Database
from byleave.store.rates import admit


def test_the_window_rolls_and_a_refusal_is_not_counted(runtime):
    def ask(at, scope=runtime.scope):
        return admit(runtime.database, scope, RateSettings(questions=2), lambda: at)

    assert [ask(at) for at in (1000, 1030, 1040, 1059.5, 1060, 1061)] == [0, 0, 20, 1, 0, 29]
    assert ask(1061, Scope("default", "another")) == ask(1061, Scope("other", "tester")) == 0
    assert [ask(at) for at in (0, 60)] == [60, 0], "a clock that is set back costs one window"


def test_zero_means_no_limit(runtime):
    assert not any(admit(runtime.database, runtime.scope, RateSettings(0)) for _ in range(20))


def test_racing_connections_share_one_window(each_database, settings):
    def ask(_):
        with closing(Database(settings)) as database:
            return admit(database, Scope("default", "tester"), settings.rate)

    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(ask, range(20))).count(0) == 8
