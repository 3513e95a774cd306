"""Runs the shards of a sweep on this machine or on a Dask cluster."""
