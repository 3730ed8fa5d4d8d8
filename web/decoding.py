"""Commands from the page's JSON. It may come from any device, so nothing is taken on trust."""

from collections.abc import Mapping, Sequence
from typing import Any

from referee.log.codec import decode_settings
from referee.names import split_names, stand_ins
from referee.settings import Refused, Settings
from web import commands
from web.snapshots import Share

Fields = Mapping[Any, object]

SMALLEST_AREA_SIDE = 0.1  # anything less is a slip of the finger
OTHER_NUMBERS = {"rounds": int, "shortest_reveal": float}


def decode_command(data: object) -> commands.Command:
    match data:
        case {"type": "choose_camera", "name": str(name)}:
            return commands.ChooseCamera(name)
        case {"type": "choose_settings", "settings": {"players": str(names), **form}}:
            return commands.ChooseSettings(_settings(form, names))
        case {"type": "toggle_card", "at": at}:
            return commands.ToggleCard(_share(at))
        case {"type": "limit_area", "area": [one, other]}:
            return commands.LimitArea(_area(_share(one), _share(other)))
        case {"type": "choose_first_row", "edge": "top" | "right" | "bottom" | "left" as edge}:
            return commands.ChooseFirstRow(edge)
        case {"type": "start", "settings": {"players": str(names), **form}}:
            return commands.Start(_settings(form, names))
        case {"type": "play_again"}:
            return commands.PlayAgain()
        case {"type": "new_game"}:
            return commands.NewGame()
        case {"type": "resume_game", "game": int(game)} if 0 <= game < 2**31:
            return commands.ResumeGame(game)
        case {"type": "delete_pictures"}:
            return commands.DeletePictures()
    raise Refused("That is not a command that Pelman knows. Reload the page and try again.")


def decode_rules(form: Fields, players: Sequence[str]) -> Settings:
    """The house rules as a form's fields hold them: all text, and a box that is not ticked left out."""
    return decode_settings(
        {
            "players": list(players),
            "first": form.get("first") if form.get("first") in players else None,  # names may have changed
            "deck": form.get("deck", "any"),
            "match": "identical" if "suits" in form and form.get("deck") != "pictures" else "rank",
            "clock": _number(form, "clock", float) if "speed" in form else None,
            "study": _number(form, "study", float) if "blind" in form else None,
            "teams": _teams(form),
        }
        | {name: name in form for name in ("turn_three", "one_turn_each", "one_flip", "touch_rule")}
        | {name: form[name] for name in ("tie", "sanction") if name in form}
        | {name: _number(form, name, kind) for name, kind in OTHER_NUMBERS.items() if name in form}
    )


def _settings(form: Fields, names: str) -> Settings:
    return decode_rules(form, split_names(names) or stand_ins(_teams(form)))


def _teams(form: Fields) -> int | None:
    return int(_number(form, "teams", int)) if form.get("teams") else None


def _number(form: Fields, name: str, kind: type[float]) -> float:
    try:
        return kind(str(form.get(name)))
    except ValueError:
        whole = "whole " if kind is int else ""
        raise Refused(f"Give a {whole}number for the {name.replace('_', ' ')}.") from None


def _share(data: object) -> Share:
    match data:
        case [int() | float() as x, int() | float() as y] if 0 <= x <= 1 and 0 <= y <= 1:
            return float(x), float(y)
    raise Refused("A spot in the picture is two numbers from 0 to 1.")


def _area(one: Share, other: Share) -> tuple[Share, Share]:
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    if min(right - left, bottom - top) < SMALLEST_AREA_SIDE:
        raise Refused("That area is too small. Tap two opposite corners, with all the cards between them.")
    return (left, top), (right, bottom)
