"""Formats chances and other numbers. A chance reads as 0% or 100% only if it is certain."""

from decimal import Decimal, localcontext
from fractions import Fraction
from typing import Any


def percent(share: float | Fraction, places: int = 2) -> str:
    """Return a share from 0 to 1 as a percentage, such as `12.50%`.

    A share that would only be rounded to 0% or 100% is written as `<0.01%` or `>99.99%`.
    """
    text, step = f"{float(share):.{places}%}", 10**-places
    if share > 0 and float(text[:-1]) == 0:
        return f"<{step:.{places}f}%"
    if share < 1 and float(text[:-1]) == 100:
        return f">{100 - step:.{places}f}%"
    return text


def precise_percent(share: Fraction) -> str:
    """Return a share as a percentage of five digits, or of more where five would make it 100."""
    if share in (0, 1):
        return f"{100 * share}%"
    if (text := five_digits(100 * share)) != "100.00":
        return f"{text}%"
    with localcontext(prec=18):
        rest = Decimal(f"{_decimal(100 * (1 - share)):.2g}")
        return f"{100 - rest}%" if rest > Decimal("1e-13") else ">99.9999999999999%"


def five_digits(value: Fraction) -> str:
    """Return a number to five digits. Only one that is beyond 15 places gets an exponent."""
    number = _decimal(value)
    if 10**5 <= number < 10**15:
        return f"{number:,.0f}"
    text = f"{number:,.5g}"
    return f"{Decimal(text):f}" if Decimal("1e-15") < number < 1 else text


def rounded(value: float, digits: int) -> str:
    """Return a number to so many significant digits, and never with an exponent."""
    return f"{Decimal(f'{value:.{digits}g}'):f}"


def _decimal(value: Fraction) -> Decimal:
    """Convert a fraction without using a float, which the odds in a large deck can underflow."""
    return Decimal(value.numerator) / value.denominator


def json_number(number: Fraction | float | None) -> Any:
    """Return a fraction as text, which JSON readers cannot round, and other values unchanged."""
    if isinstance(number, Fraction):
        return "/".join(map(all_digits, number.as_integer_ratio()))
    return number


def all_digits(number: int) -> str:
    """Return an int in decimal, even beyond the 4,300 digits at which `str` refuses.

    The odds in a large deck can have that many.
    """
    return f"{Decimal(number):f}"
