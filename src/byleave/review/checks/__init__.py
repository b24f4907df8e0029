"""Each module here is a check: it has `check(review: ReviewInput) -> Iterable[CheckResult]`."""
