"""JSON in which every number keeps its value."""

import json
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from ._errors import error


def _fraction(text: str) -> float | Decimal:
    exact, nearest = Decimal(text), float(text)
    return nearest if Decimal(repr(nearest)) == exact else exact


def _whole(text: str) -> int | Decimal:
    try:
        return int(text)
    except ValueError:  # Python limits an int's text to 4,300 digits.
        return Decimal(text)


def loads(text: str | bytes) -> Any:
    """A number that a float would change is read as a `Decimal`."""
    return json.loads(text, parse_float=_fraction, parse_int=_whole)


def dumps(value: Any) -> str:
    """`json.dumps` cannot write a `Decimal` as a number, and turns other keys into strings."""
    if isinstance(value, Decimal) and value.is_finite():
        return str(value)
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            raise error("invalid_request", "The keys of a JSON object must be strings.")
        return "{" + ",".join(f"{json.dumps(key)}:{dumps(value[key])}" for key in value) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(dumps, value)) + "]"
    try:
        return json.dumps(value, allow_nan=False)
    except (TypeError, ValueError) as cause:
        raise error("invalid_request", f"A value has no form in JSON: {cause}") from cause
