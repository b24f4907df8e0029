"""The `[queue]` settings: how `serve` and `worker` do their work."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class QueueSettings(Section, frozen=True):
    serve: Annotated[bool, about("Whether `serve` works on the queue, as `worker` does")] = True
    concurrency: Annotated[
        int, about("Runs that one process works on at once; the same everywhere", ge=1, le=64)
    ] = 4
    waiting: Annotated[
        int, about("Jobs of one organisation that may wait before it gets 429", ge=1)
    ] = 2000
    attempts: Annotated[int, about("Tries that a job gets before it has failed", ge=1, le=20)] = 5
    retry_seconds: Annotated[
        float, about("Wait before a job is tried again; it doubles each time", ge=0, le=3600)
    ] = 10
    silence_seconds: Annotated[
        float, about("Time with no heartbeat after which work is taken over", ge=4, le=3600)
    ] = 60
    stop_seconds: Annotated[
        float, about("Time that jobs get to finish at shutdown before they are handed over", ge=0)
    ] = 20
    quiet_seconds: Annotated[
        float, about("Wait after a push, so that a burst is reviewed once", ge=0, le=3600)
    ] = 5
    poll_seconds: Annotated[
        float, about("Time between looks at each connected repository; 0 means never", ge=0)
    ] = 120
    sync_seconds: Annotated[
        float, about("Time between syncs of each organisation's trackers; 0 means never", ge=0)
    ] = 900
    notify_urls: Annotated[
        tuple[str, ...], about("Hosts, as `https://HOST`, that may be told of a waiting proposal")
    ] = ()
