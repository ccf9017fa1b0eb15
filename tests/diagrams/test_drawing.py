import io

import pytest
from PIL import Image

from solo_desktop.diagrams.request import DiagramRequest
from tests.support import image_bytes, refused

drawing = pytest.importorskip("solo_desktop.diagrams.drawing")


def drawn(source, is_dark=False, most_pixels=1_000_000):
    request = DiagramRequest(source, is_dark, {"canvas": "#808080"}, 1, most_pixels)
    return Image.open(io.BytesIO(drawing.draw(request).png)).convert("RGB")


def colors_in(image):
    return {color for _, color in image.getcolors(1 << 24)}


@pytest.mark.parametrize(
    "source",
    [
        "sequenceDiagram\nA->>B: LABEL",
        "classDiagram\nclass LABEL",
        "stateDiagram-v2\n[*] --> LABEL",
        "erDiagram\nLABEL ||--o{ B : has",
        'pie\n"LABEL" : 1',
    ],
)
def test_a_diagram_makes_room_for_its_labels(source):
    short, long = (drawn(source.replace("LABEL", label)) for label in ("i", "W" * 16))
    assert long.width > short.width + 50


def test_a_large_diagram_is_drawn_smaller():
    image = drawn("graph LR\n" + "\n".join(f"A --> B{n}" for n in range(30)), most_pixels=20_000)
    assert 15_000 < image.width * image.height < 21_000


def test_text_on_a_light_fill_is_dark_in_the_dark_theme_too():
    image = drawn("graph TD\nA[MMMM]\nstyle A fill:#fff", is_dark=True)
    middle = image.crop((image.width // 3, image.height // 3, image.width // 2, image.height // 2))
    assert min(map(sum, colors_in(middle))) < 200


def test_a_diagram_cannot_show_a_file(tmp_path):
    path = tmp_path / "picture.png"
    path.write_bytes(image_bytes())
    source = f"graph TD\nA@{{ img: '{path.as_posix()}' }}\nB[\"<img src='{path.as_posix()}'>\"]"
    assert (255, 0, 255) not in colors_in(drawn(source))


def test_text_that_is_no_diagram_is_refused_with_the_reason():
    with refused("invalid", "No Mermaid diagram type"):
        drawn("hello")


def test_a_tangle_too_large_to_lay_out_is_refused_in_plain_words():
    edges = (f"n{n * 7 % 149} --> n{n * n % 151}" for n in range(900))
    with refused("invalid", "too many parts"):
        drawn("graph TD\n" + "\n".join(edges))
