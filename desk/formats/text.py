"""Small turns of phrase that messages everywhere need."""

from collections.abc import Sequence


def join(items: Sequence[str], word: str = "and") -> str:
    """A list in AP's manner, with no comma before its last item."""
    if len(items) < 2:
        return items[0] if items else ""
    return f"{', '.join(items[:-1])} {word} {items[-1]}"


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def uncapitalized(name: str) -> str:
    """A name as it reads inside a sentence. Initials, as in "DUI", keep their capitals."""
    return name if name[:2].isupper() else name[:1].lower() + name[1:]


def counted(number: int, one: str, many: str = "") -> str:
    """As in "3 reports". Give `many` where an s will not do, as in "reports were"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
