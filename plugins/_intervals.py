"""How sure a share is that comes from a sample. The name keeps it from being taken for a plugin."""

from math import sqrt

Z_95 = 1.959963984540054


def wilson(mean: float, variance: float, count: int) -> tuple[float, float]:
    """The middle and the half-width of Wilson's interval at 95%, which is never empty."""
    middle = (mean * count + Z_95**2 / 2) / (count + Z_95**2)
    return middle, Z_95 * sqrt(max(variance, 0) * count + Z_95**2 / 4) / (count + Z_95**2)
