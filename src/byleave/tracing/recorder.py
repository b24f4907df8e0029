"""Recording spans with the SDK. They leave from its background threads, which no run waits for."""

import atexit
import logging
import threading
import time
from contextvars import ContextVar
from functools import cache

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator

from byleave import __version__
from byleave.core.identity import digest
from byleave.core.settings.tracing import TracingSettings
from byleave.tracing.collectors import Collector, collectors_of

_BATCH_MILLISECONDS = 200
_EXIT_SECONDS = 1.0

_run: ContextVar[str] = ContextVar("run_of_span")
_log = logging.getLogger(__name__)


class _IdsByRun(RandomIdGenerator):
    def generate_trace_id(self) -> int:
        return int(digest("trace", _run.get())[:32], 16)


class Recorder:
    def __init__(self, service: str, collectors: list[Collector]) -> None:
        resource = Resource.create({"service.name": service, "service.version": __version__})
        # The SDK's own hook would hold the exit for as long as a collector hangs.
        provider = TracerProvider(
            resource=resource, id_generator=_IdsByRun(), shutdown_on_exit=False
        )
        self._processors = [
            (one, BatchSpanProcessor(one, schedule_delay_millis=_BATCH_MILLISECONDS))
            for one in collectors
        ]
        for _, processor in self._processors:
            provider.add_span_processor(processor)
        self._tracer = provider.get_tracer("byleave", __version__)
        self._exiting = threading.Event()
        # Started now, since Python starts no thread once it is shutting down.
        self._flushers = [
            threading.Thread(target=self._flush, args=(processor,), daemon=True)
            for _, processor in self._processors
        ]
        for flusher in self._flushers:
            flusher.start()
        atexit.register(self._flush_at_exit)

    def start(self, name: str, run: str, parent: trace.Span | None, outgoing: bool) -> trace.Span:
        context = trace.set_span_in_context(parent, Context()) if parent else Context()
        kind = trace.SpanKind.CLIENT if outgoing else trace.SpanKind.INTERNAL
        _run.set(run)
        return self._tracer.start_span(name, context, kind)

    def fail(self, span: trace.Span, kind: str, message: str) -> None:
        span.set_attribute("error.type", kind)
        span.set_status(trace.StatusCode.ERROR, message or None)

    def _flush(self, processor: BatchSpanProcessor) -> None:
        self._exiting.wait()
        processor.force_flush()

    def _flush_at_exit(self) -> None:
        """Waits a moment for the last spans to go, but not for a collector that has failed."""
        self._exiting.set()
        began = time.monotonic()
        for (collector, _), flusher in zip(self._processors, self._flushers, strict=True):
            if not collector.has_failed:
                since = min(collector.waiting_since or began, began)
                flusher.join(max(since + _EXIT_SECONDS - time.monotonic(), 0))
                if flusher.is_alive():
                    collector.warn("it is slow to answer")


@cache
def recorder_for(settings: TracingSettings) -> Recorder | None:
    collectors = collectors_of(settings)
    try:
        return Recorder(settings.service, collectors) if collectors else None
    except ValueError as error:
        _log.warning("Tracing is off (%s); correct the OTEL_ variables.", error)
        return None
