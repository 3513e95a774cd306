"""Remakes the pictures and figures that this repository holds. Never installed."""
