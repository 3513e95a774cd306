"""The figures of `plot`, which the report draws too."""
