"""Commands from the page's JSON. It may come from any device, so nothing is taken on trust."""

from referee.log.codec import decode_settings
from referee.seating import split_names, stand_ins
from referee.settings import Refused, Settings
from web import commands
from web.snapshots import Share

SMALLEST_AREA_SIDE = 0.1  # anything less is a slip of the finger


def decode_command(data: object) -> commands.Command:
    match data:
        case {"type": "choose_camera", "name": str(name)}:
            return commands.ChooseCamera(name)
        case {"type": "choose_settings", "settings": settings}:
            return commands.ChooseSettings(_settings(settings))
        case {"type": "toggle_card", "at": at}:
            return commands.ToggleCard(_share(at))
        case {"type": "limit_area", "area": [one, other]}:
            return commands.LimitArea(_area(_share(one), _share(other)))
        case {"type": "choose_first_row", "edge": "top" | "right" | "bottom" | "left" as edge}:
            return commands.ChooseFirstRow(edge)
        case {"type": "start", "settings": settings}:
            return commands.Start(_settings(settings))
        case {"type": "play_again"}:
            return commands.PlayAgain()
        case {"type": "new_game"}:
            return commands.NewGame()
        case {"type": "resume_game", "game": int(game)} if 0 <= game < 2**31:
            return commands.ResumeGame(game)
        case {"type": "delete_pictures"}:
            return commands.DeletePictures()
    raise Refused("That is not a command that Pelman knows. Reload the page and try again.")


def _settings(data: object) -> Settings:
    """The form sends the names as they were typed, and who starts as it was before they were."""
    if isinstance(data, dict) and isinstance(typed := data.get("players"), str):
        teams = data.get("teams")
        seats = stand_ins(teams if isinstance(teams, int) else None)
        players = list(split_names(typed) or seats)
        data = data | {
            "players": players,
            "first": data.get("first") if data.get("first") in players else None,
        }
    return decode_settings(data)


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
