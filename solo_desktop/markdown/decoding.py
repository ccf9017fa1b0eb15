"""Decoding a file's bytes into text with LF line ends."""

import codecs

from solo_desktop.errors import SoloError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "UTF-8"),
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)


def decode(data: bytes, encoding: str | None = None) -> str:
    """A byte-order mark decides, then `encoding`, then UTF-8. Nothing is guessed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), encoding or "UTF-8")
    try:
        text = unix_line_ends(storable(data.decode(encoding)).lstrip("\ufeff"))
    except UnicodeDecodeError as error:
        line = unix_line_ends(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        problem = f"Line {line} is not valid {encoding} (byte 0x{data[error.start]:02X})"
        raise _wrong_encoding(problem, "cp1252", encoding, line) from error
    except (LookupError, ValueError) as error:
        message = f"'{encoding[:40]}' is not a known encoding. Try utf-8, utf-16-le or cp1252."
        raise SoloError("invalid", message) from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        problem = f"Line {line} holds a NUL, so this is binary or UTF-16 without a byte-order mark"
        raise _wrong_encoding(problem, "utf-16-le", encoding, line)
    return text


def unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def storable(text: str) -> str:
    """Replace lone surrogates, which SQLite refuses. JSON and file names can hold them."""
    if text.isascii():
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _wrong_encoding(problem: str, example: str, encoding: str, line: int) -> SoloError:
    message = f"{problem}. Save it as UTF-8, or give its encoding, such as {example}."
    return SoloError("invalid", message, encoding=encoding, line=line)
