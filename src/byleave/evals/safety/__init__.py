"""Attacks, and a stand-in model that goes along with them."""
