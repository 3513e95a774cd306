import pytest


@pytest.fixture
def without_figures(monkeypatch):
    """A test of a report's words need not wait for Matplotlib to lay out its figures."""
    monkeypatch.setattr("mazemark.analysis.report.style.Plot._render", lambda *_: b"unrendered")
