import sys
from importlib.util import find_spec

import pytest
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from solo_desktop.core.images.showing import add_image
from solo_desktop.ui import theme
from solo_desktop.ui.document.pictures import diagram_queue, gallery
from solo_desktop.ui.document.pictures.viewer import PictureViewer
from tests.support import image_bytes
from tests.ui.document.reading import click, colors_in, shown_text

MAGENTA = QColor("#ff00ff").rgb()
needs_merman = pytest.mark.skipif(not find_spec("merman"), reason="It has no wheel for this system")


def captions(reader):
    return " ".join(run.text for run in reader.item(0).captions).strip()


def test_stored_images_and_the_projects_own_are_shown_and_fit_the_column(show, scope, folder):
    (folder / "my shot.webp").write_bytes(image_bytes("red", (2000, 200), "webp"))
    reader = show(f"{add_image(scope, image_bytes(), 'mock')} between ![wide](my%20shot.webp)")
    small, wide = (figure.rect for figure in reader.item(0).figures)
    assert MAGENTA in colors_in(reader)
    assert (small.width(), small.height()) == (80, 60)
    assert wide.right() <= reader.viewport().width()
    assert wide.width() == pytest.approx(10 * wide.height(), abs=10)
    assert shown_text(reader).strip() == "between"


def test_an_image_from_anywhere_else_is_never_loaded(show, tmp_path, folder):
    path = tmp_path / "picture.png"
    path.write_bytes(image_bytes())
    (folder / "broken.png").write_bytes(image_bytes()[:50])
    addresses = (path.as_posix(), path.as_uri(), "../picture.png", "https://a.test/b.png")
    reader = show(" ".join(f"![a]({each})" for each in (*addresses, "broken.png")))
    assert not reader.item(0).figures
    assert [target.link.kind for target in reader.visible_targets()] == ["web"]
    assert "it is damaged" in shown_text(reader)


def test_pixels_that_were_dropped_to_save_memory_come_back(show, drawn, scope, monkeypatch):
    monkeypatch.setattr(gallery, "_KEPT_BYTES", 80 * 60 * 4)
    first, last = (add_image(scope, image_bytes(color), "") for color in ("#ff00ff", "blue"))
    reader = show(first + "\n\nwords" * 30 + f"\n\n{last}")
    for line in (62, 0):
        reader.show_line(line)
        drawn(reader)
    assert MAGENTA in colors_in(reader)


def test_a_click_enlarges_an_image(show, scope, qtbot):
    reader = show(add_image(scope, image_bytes(), "mock"))
    click(reader, 0)
    viewer = reader.findChild(PictureViewer)
    qtbot.waitUntil(lambda: viewer.status.text() == "100%")
    QTest.keyClicks(viewer.canvas, "++")
    assert viewer.status.text() == "156%"
    QTest.keyClicks(viewer.canvas, "0")
    assert viewer.status.text() == "100%"
    viewer.close()


@needs_merman
def test_a_diagram_is_drawn_in_each_theme_with_its_source_a_click_away(show, drawn, themed):
    reader = show("```mermaid\ngraph TD\nA --> B\n```")
    for name in ("light", "dark"):
        themed.choose(name)
        [figure] = drawn(reader).item(0).figures
        image, middle = reader.grab().toImage(), int(figure.rect.center().x())
        assert theme.colors().selection.rgb() in {image.pixel(middle, y) for y in range(200)}
    click(reader, 0)
    assert (shown_text(reader), reader.item(0).figures) == ("graph TD\nA --> B", [])
    click(reader, 0)
    assert reader.item(0).figures == [figure]


@needs_merman
def test_a_wrong_diagram_shows_its_source_and_the_reason(show):
    reader = show("```mermaid\ngraph TD\nA -->\n```")
    assert "cannot be drawn. Unexpected end of input" in captions(reader)
    assert shown_text(reader) == "graph TD\nA -->"


@pytest.mark.parametrize(
    ("command", "seconds", "reason"),
    [
        ([sys.executable, "-c", "import time; time.sleep(60)"], 0.2, "more than 0.2 seconds"),
        ([sys.executable, "-c", "import os; os._exit(9)"], 60, "stopped unexpectedly"),
        (["no-such-program"], 60, "stopped unexpectedly"),
    ],
)
def test_a_drawing_that_hangs_or_crashes_leaves_the_source(
    show, monkeypatch, command, seconds, reason
):
    monkeypatch.setattr(diagram_queue, "drawing_command", lambda: command)
    monkeypatch.setattr(diagram_queue, "SECONDS", seconds)
    reader = show("```mermaid\npie\n```")
    assert reason in captions(reader)
    assert shown_text(reader) == "pie"


def test_a_huge_diagram_is_not_even_tried(show):
    reader = show("```mermaid\ngraph TD\n" + "A --> B\n" * 1500 + "```\n\nafter")
    assert "more than 1,000 lines" in captions(reader)
    assert sum(block.text.count("A --> B") for block in reader.blocks) == 1500
