import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication


@pytest.fixture(autouse=True)
def no_real_clients(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("SHELL", "/bin/sh")


@pytest.fixture
def pick(qtbot, settle):
    """Type into the open picker, and take its first row."""

    def pick(typed):
        settle()
        field = QApplication.activePopupWidget().field
        qtbot.keyClicks(field, typed)
        qtbot.keyClick(field, Qt.Key.Key_Return)
        settle()

    return pick
