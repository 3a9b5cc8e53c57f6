"""The colour of a glowing body, from Planck's law."""

import numpy as np

from ...model.pixels import Array, luminance

_NANOMETRES = np.arange(380.0, 781.0, 10.0)
# Wyman, Sloan and Shirley's fit of the CIE 1931 observer: each lobe's height, centre and widths.
_LOBES = (
    ((1.056, 599.8, 37.9, 31.0), (0.362, 442.0, 16.0, 26.7), (-0.065, 501.1, 20.4, 26.2)),
    ((0.821, 568.8, 46.9, 40.5), (0.286, 530.9, 16.3, 31.1)),
    ((1.217, 437.0, 11.8, 36.0), (0.681, 459.0, 26.0, 13.8)),
)
_XYZ_TO_RGB = np.array(
    [(3.2406, -1.5372, -0.4986), (-0.9689, 1.8758, 0.0415), (0.0557, -0.2040, 1.0570)]
)
_SECOND_RADIATION_CONSTANT = 1.4388e7  # nanometre kelvins


def _lobe(height: float, center: float, below: float, above: float) -> Array:
    widths = np.where(center > _NANOMETRES, below, above)
    return height * np.exp(-0.5 * ((_NANOMETRES - center) / widths) ** 2)


def blackbody(kelvins: Array) -> Array:
    """Return linear colours of luminance 1, over the range that Cycles has."""
    exponents = _SECOND_RADIATION_CONSTANT / (_NANOMETRES * kelvins[..., :1].clip(800, 12000))
    observer = np.array([sum(_lobe(*lobe) for lobe in lobes) for lobes in _LOBES])
    rgb = (_NANOMETRES**-5 / np.expm1(exponents)) @ (_XYZ_TO_RGB @ observer).T
    return (rgb / luminance(rgb)).clip(0)
