"""A map drawn from the places alone."""
