"""Settings and events as plain JSON values. Decoding is strict, since rulings arrive from other devices."""

import re
import types
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from typing import Any, Literal, Union, cast, get_args, get_origin

from referee.observations import Point
from referee.rulings import Event, Ruling
from referee.settings import Refused, Settings

LONGEST_LIST = 1000
LONGEST_TEXT = 200
LARGEST_NUMBER = 1e12


_TYPE_NAMES = {kind: re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower() for kind in get_args(Event)}
_KINDS = {name: kind for kind, name in _TYPE_NAMES.items()}


def plain(value: object) -> Any:
    """Any of the referee's values as dicts, lists, text and numbers."""
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    # NumPy's numbers come in with observations, and JSON knows nothing of them.
    return value.item() if hasattr(value, "item") else value


def encode_settings(settings: Settings) -> dict[str, Any]:
    return dict(plain(settings))


def encode_event(event: Event) -> dict[str, Any]:
    return {"type": _TYPE_NAMES[type(event)], **plain(event)}


def decode_settings(data: object) -> Settings:
    return cast(Settings, _decode(Settings, data, "settings"))


def decode_event(data: object) -> Event:
    return cast(Event, _decode_one_of(get_args(Event), data))


def decode_ruling(data: object, t: float) -> Ruling:
    """A ruling from the page, stamped with the game's own time. Observations are refused."""
    stamped = {**data, "t": t} if isinstance(data, dict) else data
    return cast(Ruling, _decode_one_of(get_args(Ruling), stamped))


def _decode_one_of(kinds: tuple[type, ...], data: object) -> object:
    if isinstance(data, dict) and isinstance(name := data.get("type"), str) and _KINDS.get(name) in kinds:
        return _decode_fields(_KINDS[name], {key: data[key] for key in data if key != "type"}, name)
    raise Refused(
        f"Expected an object whose type is one of: {', '.join(_TYPE_NAMES[kind] for kind in kinds)}."
    )


def _decode(kind: Any, data: object, name: str) -> object:
    if kind in (float, int, str, bool):
        return _decode_scalar(kind, data, name)
    if kind is Point:
        return Point(*_decode_list((float, float), data, name))
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, types.UnionType):  # only ever "something or None"
        return None if data is None else _decode(arguments[0], data, name)
    if origin is Literal:
        if data not in arguments:
            raise Refused(f"The {name} must be one of: {', '.join(arguments)}.")
        return data
    if origin is tuple:
        return _decode_list(arguments, data, name)
    return _decode_fields(kind, data, name)


def _decode_list(kinds: tuple[Any, ...], data: object, name: str) -> tuple[Any, ...]:
    if not isinstance(data, list) or len(data) > LONGEST_LIST:
        raise Refused(f"The {name} must be a list of at most {LONGEST_LIST} items.")
    if kinds[-1] is Ellipsis:
        kinds = kinds[:1] * len(data)
    if len(kinds) != len(data):
        raise Refused(f"The {name} must be a list of {len(kinds)} items.")
    return tuple(_decode(kind, item, name) for kind, item in zip(kinds, data, strict=True))


def _decode_fields(kind: Any, data: object, name: str) -> object:
    if not isinstance(data, dict):
        raise Refused(f"The {name} must be an object.")
    known = _fields_of(kind)
    for key in data:
        if key not in known:
            raise Refused(f"There is no field {str(key)[:40]!r} in {name}.")
    for key, field in known.items():
        if key not in data and field.default is MISSING:
            raise Refused(f"The field {key!r} is missing from {name}.")
    return kind(**{key: _decode(known[key].type, value, key) for key, value in data.items()})


@cache
def _fields_of(kind: Any) -> dict[str, Field[Any]]:
    return {field.name: field for field in fields(kind)}


def _decode_scalar(kind: type, data: Any, name: str) -> object:
    if kind is str:
        if not isinstance(data, str) or len(data) > LONGEST_TEXT:
            raise Refused(f"The {name} must be text of at most {LONGEST_TEXT} characters.")
    elif kind is bool:
        if not isinstance(data, bool):
            raise Refused(f"The {name} must be true or false.")
    elif type(data) not in (int, kind) or not abs(data) < LARGEST_NUMBER:
        raise Refused(f"The {name} must be a {'whole ' if kind is int else ''}number.")
    return data
