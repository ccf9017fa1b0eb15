import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices, QTextDocument
from PySide6.QtWidgets import QWidget

from solo_desktop.ui.external import open_external
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import ElidedLabel, Label, tooltip
from solo_desktop.ui.widgets.menus import Menu

MARKUP = '<b>bold</b> <img src="x.png" width=900> &amp;'


def test_a_label_is_as_wide_as_its_markup_spelled_out(qtbot):
    label = Label(MARKUP)
    qtbot.addWidget(label)
    spelled_out = label.fontMetrics().horizontalAdvance(MARKUP)
    assert label.sizeHint().width() == pytest.approx(spelled_out, abs=4)


def test_a_tooltip_reads_back_as_its_text():
    document = QTextDocument()
    document.setHtml(tooltip(MARKUP))
    assert document.toPlainText() == MARKUP


def test_an_ampersand_or_tab_makes_no_mnemonic_or_key(qtbot):
    host, button = QWidget(), Button("R&D")
    qtbot.addWidget(host)
    qtbot.addWidget(button)
    assert button.shortcut().isEmpty()
    assert Menu(host).add("R&D\tCtrl+Q", print).text() == "R&&D Ctrl+Q"


def test_a_long_title_shrinks_to_one_cut_line(qtbot):
    label = ElidedLabel("first\nsecond " + "登录" * 200)
    qtbot.addWidget(label)
    label.resize(200, 20)
    assert label.minimumSizeHint().width() == 0
    assert label.shown_text().startswith("first second")
    assert label.shown_text().endswith("…")
    assert label.textFormat() == Qt.TextFormat.PlainText


@pytest.mark.parametrize(
    ("url", "opens"),
    [
        ("https://example.org/a", True),
        ("HTTP://example.org", True),
        ("mailto:a@example.org", True),
        ("file:///etc/passwd", False),
        ("/etc/passwd", False),
        (" javascript:alert(1)", False),
        ("smb://host/share", False),
        (r"\\host\share", False),
        ("", False),
    ],
)
def test_only_web_and_mail_links_reach_the_desktop(monkeypatch, url, opens):
    handed = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda address: not handed.append(address))
    assert open_external(url) is opens
    assert len(handed) == opens
