"""How wide a diagram's labels are in our typeface. merman's own guess is too narrow for it."""

from unicodedata import east_asian_width

import merman
from PIL import ImageFont

from solo_desktop import resources

FONTS = resources.FOLDER / "fonts"
_Operation, _Kind = merman.MermanTextMeasurementOperation, merman.MermanTextMeasurementResultKind
_MEASURED_AT = 100
_BOXES = (_Operation.MEASURE, _Operation.WRAPPED, _Operation.MERMAID_CALCULATE_TEXT_DIMENSIONS)
_WIDTHS = (
    _Operation.COMPUTED_LENGTH,
    _Operation.SIMPLE_B_BOX_WIDTH,
    _Operation.RAW_B_BOX_WIDTH,
    _Operation.TSPAN_B_BOX_WIDTH,
    _Operation.WRAP_PROBE_B_BOX_WIDTH,
    _Operation.BOUNDING_CLIENT_RECT_WIDTH,
    _Operation.CANVAS_MEASURE_TEXT_WIDTH,
)


class LabelMeasurer(merman.MermanTextMeasurer):
    def __init__(self) -> None:
        self._regular = ImageFont.truetype(FONTS / "Inter-Regular.otf", _MEASURED_AT)
        self._bold = ImageFont.truetype(FONTS / "Inter-Bold.otf", _MEASURED_AT)

    def measure(
        self, request: merman.MermanTextMeasureRequest
    ) -> merman.MermanTextMeasureResult | None:
        """None leaves the answer to merman."""
        if request.operation not in (*_BOXES, *_WIDTHS):
            return None
        lines = [row for line in request.text.split("\n") for row in self._wrapped(line, request)]
        width = max(self._width(line, request) for line in lines)
        return merman.MermanTextMeasureResult(
            result_kind=_Kind.METRICS if request.operation in _BOXES else _Kind.LENGTH,
            width=width,
            height=len(lines) * request.line_height,
            length=width,
            line_count=len(lines),
            bbox_left=None,
            bbox_right=None,
            raw_width=None,
        )

    def _wrapped(self, line: str, request: merman.MermanTextMeasureRequest) -> list[str]:
        first, *words = line.split(" ")
        rows = [first]
        for word in words:
            longer = f"{rows[-1]} {word}"
            if request.max_width is None or self._width(longer, request) <= request.max_width:
                rows[-1] = longer
            else:
                rows.append(word)
        return rows

    def _width(self, text: str, request: merman.MermanTextMeasureRequest) -> float:
        """Chinese characters and emoji come from another font, in which they are about square."""
        is_bold = request.font_weight in ("bold", "bolder", "600", "700", "800", "900")
        narrow = "".join(each for each in text if east_asian_width(each) not in ("W", "F"))
        ems = (self._bold if is_bold else self._regular).getlength(narrow) / _MEASURED_AT
        return float((ems + len(text) - len(narrow)) * request.font_size)
