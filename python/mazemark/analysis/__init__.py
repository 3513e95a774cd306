"""Reads the CSVs that mazemark writes and draws conclusions from them."""
