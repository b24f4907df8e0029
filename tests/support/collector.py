"""An OTLP collector on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest


class Collector(ThreadingHTTPServer):
    def __init__(self, hangs=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.spans = [], []
        self.arrived = threading.Condition()
        self.free = threading.Event()
        if not hangs:
            self.free.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.free.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *request):
        """A sender that gave up has closed its end."""

    def named(self, prefix, least=0):
        def found():
            return [span for span in self.spans if span.name.startswith(prefix)]

        with self.arrived:
            self.arrived.wait_for(lambda: len(found()) >= least, 30)
            return found()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        batch = ExportTraceServiceRequest.FromString(body)
        scopes = [scope for one in batch.resource_spans for scope in one.scope_spans]
        with self.server.arrived:
            self.server.requests += [
                SimpleNamespace(path=self.path, headers=self.headers, body=body)
            ]
            self.server.spans += [_plain(span) for scope in scopes for span in scope.spans]
            self.server.arrived.notify_all()
        self.server.free.wait()
        self.send_response(200)
        self.end_headers()

    def log_message(self, *args):
        pass


def _plain(span):
    values = {one.key: getattr(one.value, one.value.WhichOneof("value")) for one in span.attributes}
    ids = {"trace": span.trace_id, "id": span.span_id, "parent": span.parent_span_id}
    return SimpleNamespace(name=span.name, failed=span.status.code == 2, values=values, **ids)
