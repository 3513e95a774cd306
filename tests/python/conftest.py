import pytest


@pytest.fixture
def without_figures(monkeypatch):
    """A test of a report's words need not wait for Matplotlib to lay out its figures."""
    monkeypatch.setattr(
        "mazemark.analysis.plots.style.StyledFigure.rendered", lambda *_: b"unrendered"
    )
