"""Measurements. Run each module from the root of the project, or all with `make bench`."""
