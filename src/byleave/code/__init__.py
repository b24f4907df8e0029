"""Facts about code: diffs, public API surfaces and history."""
