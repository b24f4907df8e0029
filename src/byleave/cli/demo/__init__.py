"""The scenes of `byleave demo`, which run the real commands on a sample."""
