"""Finds the path in what a language model says."""
