"""Each module here is a suite, under its own name, with `run(trial: Trial) -> Scores`.

`OPTIONS` lists the options that it takes besides `limit`. With `ONLY_BY_NAME`, a plain
`byleave eval` leaves it out. A suite that asks the operator's model does so under `open_meter`.
"""
