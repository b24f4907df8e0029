"""Work that is accepted now and done by whichever process is free."""

from byleave.jobs.queue.requests import JobStatus, QueueFullError, cancel, retry, status, submit

__all__ = ["JobStatus", "QueueFullError", "cancel", "retry", "status", "submit"]
