"""The values that flow through a node graph, in the only form that the console can draw."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ...model.pixels import Array, luminance, resample
from .corners import Attributes, Computed, Placing


class UnsupportedError(Exception):
    """The result is not a term."""


@dataclass(frozen=True, eq=False)
class Layer:
    """An image on the surface."""

    name: str
    size: tuple[int, int]
    placing: Placing
    values: Array
    """Three linear channels."""
    beside_alpha: Array | None = None
    """Better values for a material that is transparent where the image is."""


@dataclass(frozen=True, eq=False)
class Term:
    """The product of a constant, an image and attributes. A number is a grey."""

    factor: Array
    layer: Layer | None = None
    attributes: Attributes = ()

    @property
    def is_constant(self) -> bool:
        return self.layer is None and not self.attributes

    def equals(self, number: float) -> bool:
        return bool(np.allclose(self.factor, number)) and (number == 0 or self.is_constant)


def constant(value: ArrayLike) -> Term:
    return Term(np.resize(np.asarray(value, np.float64), 3))


def multiply(a: Term, b: Term) -> Term:
    layer = a.layer or b.layer
    if a.layer and b.layer:
        layer = apply(np.multiply, Term(np.ones(3), a.layer), Term(np.ones(3), b.layer)).layer
    return Term(a.factor * b.factor, layer, a.attributes + b.attributes)


def apply(function: Callable[..., Array], *terms: Term) -> Term:
    """Compute on attributes, or else on images that all lie on the surface in the same way."""

    def finite(*operands: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.nan_to_num(function(*operands), posinf=0, neginf=0) * np.ones(3)

    layers = [term.layer for term in terms if term.layer]
    has_attributes = any(term.attributes for term in terms)
    if len({each.placing for each in layers}) + has_attributes > 1:
        raise UnsupportedError
    if has_attributes:
        operands = tuple((term.factor, term.attributes) for term in terms)
        return Term(np.ones(3), attributes=(Computed(finite, operands),))
    largest = max(layers, key=lambda layer: layer.values.size, default=None)
    result = finite(*(values(term, largest) for term in terms))
    if largest is None:
        return constant(result)
    return Term(np.ones(3), replace(largest, values=result, beside_alpha=None))


def values(term: Term, like: Layer | None) -> Array:
    """Return the term, less its attributes, at the size of `like` if it has an image."""
    if term.layer is None or like is None:
        return term.factor
    height, width = like.values.shape[:2]
    return resample(term.layer.values, width, height, not like.placing.nearest) * term.factor


def average(term: Term) -> Term:
    """Return the constant that is closest to the term."""
    return constant(term.factor * (term.layer.values.mean(axis=(0, 1)) if term.layer else 1))


def mean(vector: Array) -> Array:
    """How Blender makes a number of a vector. Of a colour it takes the luminance."""
    return vector.mean(axis=-1, keepdims=True)


def to_number(term: Term) -> Term:
    if term.layer and term.attributes:
        parts = replace(term, attributes=()), Term(np.ones(3), attributes=term.attributes)
        return multiply(*map(to_number, parts))
    return apply(luminance, term)


def is_in_range(term: Term) -> bool:
    """Say whether it lies from 0 to 1. Attributes are taken to."""
    parts = (term.factor, term.layer.values) if term.layer else (term.factor,)
    return all(part.min() >= 0 and part.max() <= 1 for part in parts)


def clamped(term: Term) -> Term:
    return term if is_in_range(term) else apply(lambda x: np.clip(x, 0, 1), term)


def mix(share: Term, a: Term, b: Term) -> Term:
    if share.equals(0) or share.equals(1):
        return a if share.equals(0) else b
    if a.equals(0):
        return multiply(clamped(share), b)
    return apply(lambda t, x, y: x + (y - x) * np.clip(t, 0, 1), share, a, b)
