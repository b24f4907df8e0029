"""OpenTelemetry spans, grouped by run. With tracing off, none of the SDK is imported."""
