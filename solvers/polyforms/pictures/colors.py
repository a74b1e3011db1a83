"""The colors of pictures."""

from colorsys import hls_to_rgb
from typing import NamedTuple


class Inks(NamedTuple):
    cell: str
    optional_cell: str
    cell_line: str
    rim: str
    outline: str


LIGHT = Inks("#ffffff", "#e6e9ee", "#ccd2da", "#59626f", "#272c35")
DARK = Inks("#3a404b", "#2a2e36", "#555d6b", "#9aa4b3", "#14161a")

UNPAINTED = "#dcdfe4"
_FIRST_PIECES = (
    "#f2917f", "#7fb8e6", "#f4cd62", "#8fcf94", "#c5a3e0", "#f5a95f",
    "#6fcfc6", "#f0a3c4", "#b9d36c", "#9fa8ee", "#d5b08c", "#b4c3cf",
)  # fmt: skip


def piece_color(number: int) -> str:
    """Light enough for dark letters, and unlike the colors just before it."""
    if number < len(_FIRST_PIECES):
        return _FIRST_PIECES[number]
    channels = hls_to_rgb(number * 0.381966 % 1, (0.70, 0.82, 0.76)[number % 3], (0.42, 0.58)[number % 2])
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def palette_color(palette: tuple[str, ...], color: int) -> str:
    return palette[color - 1] if color <= len(palette) else piece_color(color)


def ink_on(fill: str) -> str:
    """Near black or white, whichever reads better on the fill."""
    red, green, blue = bytes.fromhex(fill[1:7])
    return "#1d2128" if 0.299 * red + 0.587 * green + 0.114 * blue > 125 else "#ffffff"


def shaded(color: str, light: float) -> str:
    return "#" + bytes(round(channel * light) for channel in bytes.fromhex(color[1:7])).hex()
