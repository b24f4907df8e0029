"""Server-sent events."""

from collections.abc import AsyncIterator

import msgspec
from starlette.responses import StreamingResponse

EVENT_STREAM = "text/event-stream"
PULSE_SECONDS = 15


def event_stream(events: AsyncIterator[object | None]) -> StreamingResponse:
    """Each event is one line of JSON. None is a pulse, which keeps proxies from hanging up."""

    async def lines() -> AsyncIterator[bytes]:
        async for event in events:
            yield b":\n\n" if event is None else b"data: %b\n\n" % msgspec.json.encode(event)

    return StreamingResponse(lines(), media_type=EVENT_STREAM, headers={"x-accel-buffering": "no"})
