"""OpenTelemetry spans, grouped by run. With tracing off, this imports none of the SDK."""
