"""The Python commands of mazemark: the analysis of its CSVs, and its cluster runner."""
