"""Mermaid source to PNG: merman lays it out as SVG, and resvg paints that."""

import json
import re
from datetime import date

import merman
import resvg_py

from solo_desktop.diagrams.measuring import FONTS, LabelMeasurer
from solo_desktop.diagrams.request import DiagramRequest, DrawnDiagram
from solo_desktop.errors import SoloError

_VIEW_BOX = re.compile(r'viewBox="\S+ \S+ ([0-9.]+) ([0-9.]+)"')
_FILL_WITHOUT_COLOR = re.compile(
    r"(?mi)^[ \t]*(?:style|classDef) (?!.*\bcolor:).*?\bfill: ?#([0-9a-f]{6}|[0-9a-f]{3})\b"
)
# Or an arrow would show through its label.
_OPAQUE_LABELS = ".edgeLabel rect, .labelBkg {{ opacity: 1; background-color: {canvas} }}"
_LONGEST_SIDE = 16_000


def draw(request: DiagramRequest) -> DrawnDiagram:
    svg = _svg(request)
    box = _VIEW_BOX.search(svg)
    width, height = (float(box[1]), float(box[2])) if box else (0, 0)
    if width < 1 or height < 1:
        raise SoloError("invalid", "The diagram is empty.")
    scale = min(
        request.scale,
        (request.most_pixels / (width * height)) ** 0.5,
        _LONGEST_SIDE / max(width, height),
    )
    png = resvg_py.svg_to_bytes(
        # A label that is a little wider than was measured should not be cut off.
        svg.replace('style="overflow:hidden', 'style="overflow:visible'),
        width=max(1, round(width * scale)),
        background=request.colors["canvas"],
        font_dirs=[str(FONTS)],
        sans_serif_family="Inter",
        serif_family="Inter",
    )
    return DrawnDiagram(round(width), round(height), png)


def _svg(request: DiagramRequest) -> str:
    canvas = request.colors["canvas"]
    theme = {
        "preset": "editor-dark" if request.is_dark else "editor-light",
        "font_family": "Inter",
        "roles": request.colors,
    }
    options = {
        # This pipeline also drops the address of every image, so that no file is read.
        "svg": {"pipeline": "resvg-safe", "scoped_css": _OPAQUE_LABELS.format(canvas=canvas)},
        "site_config": {"themeVariables": {"sequenceNumberColor": canvas}},
        "presentation": {"theme": theme},
        "fixed_today": date.today().isoformat(),
    }
    services = merman.MermanEngineServices().with_text_measurer(LabelMeasurer())
    source = _FILL_WITHOUT_COLOR.sub(_with_readable_text, request.source)
    try:
        return str(merman.MermanEngine(json.dumps(options), services).render_svg(source, None))
    except merman.MermanError as error:
        raise SoloError("invalid", _reason(getattr(error, "message", "It is not valid"))) from error


def _with_readable_text(style: re.Match[str]) -> str:
    """Authors pick a fill for one theme, and the other theme's text would vanish on it."""
    digits = style[1] if len(style[1]) == 6 else "".join(2 * digit for digit in style[1])
    red, green, blue = bytes.fromhex(digits)
    is_light = 0.3 * red + 0.59 * green + 0.11 * blue > 140
    return f"{style[0]},color:{'#111' if is_light else '#fff'}"


def _reason(message: str) -> str:
    if message.lower().startswith("resource limit"):
        return "It has too many parts to lay out. Split it up."
    message = re.sub(r"^Diagram parse error \(.*?\): ", "", message)
    return f"{message[:1].upper()}{message[1:].rstrip('.')}."
