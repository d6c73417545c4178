"""The text of an RTF file, as TextEdit, WordPad and the news databases save it."""

import re
from pathlib import Path

from desk.errors import DeskError
from desk.formats.packed import whole_bytes

RTF = b"{\\rtf"
_PICTURE = re.compile(r"(?:[0-9a-fA-F]{60,}\r?\n?){4,}")
# striprtf writes a link's address after its words.
_ADDRESS = re.compile(r'\("(?:https?:|mailto:|#)[^"\n]*"\s*\)')


def rtf_rows(path: Path, limit: int) -> list[list[str]]:
    """The cells of each row of a table. Any other paragraph is a row of one cell."""
    from striprtf.striprtf import rtf_to_text

    source = whole_bytes(path, limit).decode("cp1252", "replace")
    try:
        text: str = rtf_to_text(_PICTURE.sub("", source))  # type: ignore[no-untyped-call]
        text = text.encode("utf-16", "surrogatepass").decode("utf-16")  # RTF halves an emoji
    except (ValueError, LookupError) as error:
        raise DeskError(f"{path.name} is RTF that cannot be decoded. Save it as .docx.") from error
    # It ends each cell with a bar.
    lines = _ADDRESS.sub("", text).split("\n")
    return [line.split("|")[:-1] if line.endswith("|") else [line] for line in lines]
