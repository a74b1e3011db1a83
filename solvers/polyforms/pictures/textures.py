"""Stripes and patterns inside a shape."""

import numpy as np
import shapely

from polyforms.arrays import xy
from polyforms.boards.shapes import Shape, loops_of
from polyforms.pictures.marks import Area

_PATTERNS = (45,), (135,), (0,), (90,), (45, 135), (0, 90), (20,), (110,), (70,), (160,)  # degrees
_MOST_BANDS = 400


def bands(shape: Shape, degrees: float, pitch: float, share: float, fill: str) -> Area:
    """They line up from shape to shape."""
    turn = np.exp(1j * np.radians(degrees))
    points = shapely.get_coordinates(shape) @ (1, 1j) / turn
    if not len(points):
        return Area([], fill)
    pitch = max(pitch, np.ptp(points.imag) / _MOST_BANDS)
    lows = pitch * np.arange(points.imag.min() // pitch, points.imag.max() / pitch)
    left, right, top = points.real.min(), points.real.max(), 1j * share * pitch
    corners = (1j * lows[:, None] + np.array([left, right, right + top, left + top])) * turn
    return Area(
        loops_of(
            shapely.intersection(shape, shapely.MultiPolygon([shapely.Polygon(each) for each in xy(corners)]))
        ),
        fill,
    )


def pattern(shape: Shape, color: int, side: float, ink: str) -> list[Area]:
    return [
        bands(shape, degrees, 0.22 * side, 0.16, ink + "55")
        for degrees in _PATTERNS[(color - 1) % len(_PATTERNS)]
    ]
