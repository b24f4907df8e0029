"""Measures how well byleave does its jobs, on cases with known answers."""
