"""Positions in text. Python counts code points; Qt counts UTF-16 units."""


def qt_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def from_qt(text: str, position: int) -> int:
    """The index in `text` of a Qt position."""
    if text.isascii():
        return min(position, len(text))
    units = text[:position].encode("utf-16-le", "surrogatepass")[: 2 * position]
    return len(units.decode("utf-16-le", "surrogatepass"))
