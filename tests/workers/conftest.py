import pytest

from solo_desktop.workers.running import runner, supervising, worker
from tests.workers.shop import FILES, Shop


@pytest.fixture
def shop(store, tmp_path, monkeypatch):
    """A project whose path has a space in it."""
    monkeypatch.setattr(runner, "SURVEY_SECONDS", 0.2)
    monkeypatch.setattr(worker, "SETTLE_SECONDS", 0.2)
    monkeypatch.setattr(supervising, "RETRY_SECONDS", 0.2)
    made = Shop.create(tmp_path / "my shop", FILES)
    made.open(store, tmp_path / "notes")
    yield made
    made.close()
