import pytest

from support.cli import STARTED


@pytest.fixture(autouse=True)
def _work_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    while STARTED:
        STARTED.pop().kill()
