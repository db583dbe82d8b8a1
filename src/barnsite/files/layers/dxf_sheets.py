"""The sheets of a DXF drawing, in paper space, and the ground that their viewports show."""

import cmath
import math
from collections.abc import Sequence

import shapely

from barnsite.files.layers.dxf_codes import Coded
from barnsite.geo.systems import Shape


class PaperSpace:
    def __init__(self, entities: Sequence[Coded]) -> None:
        """The viewport at a scale of one to one is the sheet itself."""
        viewports = (each for each in entities if each.kind == "VIEWPORT" and each.figure(41) > 0 < each.figure(45))
        scaled = (each for each in viewports if not math.isclose(each.figure(41), each.figure(45), rel_tol=0.01))
        self._viewports = sorted(map(_Viewport, scaled), key=lambda each: each.size.real * each.size.imag)

    def ground_under(self, point: Shape) -> Shape:
        """Empty, outside the viewports."""
        found = (each.ground_under(complex(*point.coords[0])) for each in self._viewports)
        return next((shapely.Point(it.real, it.imag) for it in found if it is not None), shapely.Point())


class _Viewport:
    def __init__(self, viewport: Coded) -> None:
        self.size = complex(viewport.figure(40), viewport.figure(41))
        self._middle, self._view, self._target = (complex(*viewport.place(code)) for code in (10, 12, 17))
        self._scale, self._twist = viewport.figure(45) / self.size.imag, math.radians(viewport.figure(51))

    def ground_under(self, point: complex) -> complex | None:
        off = point - self._middle
        if abs(off.real) > self.size.real / 2 or abs(off.imag) > self.size.imag / 2:
            return None
        return self._target + (self._view + off * self._scale) * cmath.rect(1, -self._twist)
