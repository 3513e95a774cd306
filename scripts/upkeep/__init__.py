"""Remakes the pictures and figures that this repository holds. Not part of the installed package."""
