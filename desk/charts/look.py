"""The colors of charts. Files are always light, for print."""

import colorsys
from dataclasses import dataclass

_HUES = (214, 28, 145, 345, 268, 48, 184, 310, 95, 8)


@dataclass(frozen=True)
class Look:
    dark: bool
    paper: str
    line: str
    text: str
    muted: str
    accent: str
    quiet: str  # marks beside a highlighted one
    marker: str
    shades: tuple[str, ...]  # from least to most

    def category(self, number: int, *, wash: bool = False) -> str:
        """A color for the nth of many things; a wash lies behind text. Always name them too."""
        faint, strong = (0.20, 0.67) if self.dark else (0.89, 0.41)
        lightness = faint if wash else strong
        hue = (_HUES[number % 10] + number // 10 * 13) % 360
        parts = colorsys.hls_to_rgb(hue / 360, lightness, 0.27 if wash and self.dark else 0.51)
        return "#" + "".join(f"{round(part * 255):02x}" for part in parts)


LIGHT = Look(
    dark=False,
    paper="#ffffff",
    line="#d9dce1",
    text="#1b1f24",
    muted="#5d6672",
    accent="#1f5fc4",
    quiet="#9db8e3",
    marker="#a8480b",
    shades=("#e6eefb", "#b9d0f3", "#7fa9e6", "#3f7ad2", "#17468f"),
)
DARK = Look(
    dark=True,
    paper="#202329",
    line="#373c45",
    text="#e8eaed",
    muted="#9ba4b0",
    accent="#7fb0ff",
    quiet="#45618f",
    marker="#f0c36a",
    shades=("#273349", "#33507e", "#4573b8", "#6fa0ee", "#bcd6ff"),
)
