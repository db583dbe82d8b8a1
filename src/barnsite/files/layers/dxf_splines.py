"""Splines that give only the points they pass through. GDAL cannot read those, so they are traced for it."""

import re

import numpy as np
from numpy.typing import NDArray

from barnsite.files.layers import limits
from barnsite.files.layers.datasets import check_size
from barnsite.files.layers.dxf_codes import FLAGS, HANDLE, LAYER, LINETYPE, ON_PAPER, Coded, figure

_SPLINE = re.compile(rb"\n *0 *\r?\nSPLINE *\r?(?=\n)((?:\n *[1-9]\d* *\r?\n[^\n]*+)*+)", re.IGNORECASE)
_CONTROL_X, _FIT_X, _FIT_Y, _START_TANGENT, _END_TANGENT = 10, 11, 21, 12, 13
_STEPS = 16
"""Straight pieces from one fit point to the next."""
_BYTES_A_VERTEX = 50
_PASSES = 50
"""Each at least halves the error of the slopes."""
_FARTHEST = 1e12


def with_splines_traced(content: bytes) -> bytes:
    size = len(content)

    def traced(found: re.Match[bytes]) -> bytes:
        nonlocal size
        spline = Coded("SPLINE", found[1])
        if spline[_CONTROL_X] or len(points := _fit_points(spline)) < 2:
            return found[0]
        size += len(points) * _STEPS * _BYTES_A_VERTEX
        check_size(size, limits.TEXT_BYTES, "With its splines traced, the drawing is")
        return _polyline(spline, _curve(points, _slopes(spline, points))).written()

    return _SPLINE.sub(traced, content)


def _is_closed(spline: Coded) -> bool:
    return bool(int(spline.figure(FLAGS)) & 1)


def _fit_points(spline: Coded) -> NDArray[np.complex128]:
    """Each as x + iy, with none twice in a row. A closed spline ends on its first."""
    pairs = spline.pairs
    xs, ys = ([figure(value) for code, value in pairs if code == axis] for axis in (_FIT_X, _FIT_Y))
    points = [complex(x, y) for x, y in zip(xs, ys, strict=False) if max(abs(x), abs(y)) < _FARTHEST]
    points += points[:1] * _is_closed(spline)
    return np.array([point for at, point in enumerate(points) if not at or point != points[at - 1]], complex)


def _slopes(spline: Coded, points: NDArray[np.complex128]) -> NDArray[np.complex128]:
    """Those of the cubic that bends smoothly through the points, with its knots spaced by the chords."""
    chords = np.diff(points)
    lengths, ways = np.abs(chords), chords / np.abs(chords)
    before, way_before = np.roll(lengths, 1), np.roll(ways, 1)
    start, end = (complex(*spline.place(code)) for code in (_START_TANGENT, _END_TANGENT))
    slopes = np.append(ways, ways[-1])
    for _ in range(_PASSES):
        pulls = lengths * (3 * way_before - np.roll(slopes[:-1], 1)) + before * (3 * ways - slopes[1:])
        inner = pulls / (2 * (before + lengths))
        first = start / abs(start) if start else (3 * ways[0] - slopes[1]) / 2
        last = end / abs(end) if end else (3 * ways[-1] - slopes[-2]) / 2
        slopes = np.append(inner, inner[0]) if _is_closed(spline) else np.array([first, *inner[1:], last])
    return slopes


def _curve(points: NDArray[np.complex128], slopes: NDArray[np.complex128]) -> NDArray[np.complex128]:
    chords, t = np.diff(points), np.arange(_STEPS)[:, None] / _STEPS
    bends = np.abs(chords) * t * (1 - t) * ((1 - t) * slopes[:-1] - t * slopes[1:])
    return np.append((points[:-1] + chords * t * t * (3 - 2 * t) + bends).T, points[-1])


def _polyline(spline: Coded, points: NDArray[np.complex128]) -> Coded:
    kept = (f"\n{code}\n{spline[code]}" for code in (HANDLE, LINETYPE, LAYER, ON_PAPER) if spline[code])
    corners = (f"\n10\n{point.real!r}\n20\n{point.imag!r}" for point in points.tolist())
    return Coded("LWPOLYLINE", "".join([*kept, f"\n90\n{len(points)}\n70\n0", *corners]).encode("latin-1"))
