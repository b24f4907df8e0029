"""Each module here is a suite, under its own name, with `run(trial: Trial) -> Outcome`."""
