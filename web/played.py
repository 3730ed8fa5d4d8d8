"""Says what a saved game was, and how it came out."""

from referee.settings import Settings
from web.saved import SavedGame
from web.wording import count, listed, result

SANCTIONS = {"lose_pair": "a deliberate fault loses a pair", "warning": "a deliberate fault gets a warning"}


def outcome(game: SavedGame) -> str:
    if not game.finished:
        return "Not finished"
    if not game.tries:
        return "No turn was played"
    if len(game.scores) == 1:
        return f"{listed(list(game.scores))} played alone"
    sides = len(game.teams) or len(game.scores)
    winning = sum(team.players[0] in game.winners for team in game.teams) or len(game.winners)
    if winning > 1:
        return "A tie" if winning == sides else f"{listed(game.winners)} share the win"
    return f"{result(game.winners)}{' by sudden death' if game.sudden_death else ''}"


def totals(game: SavedGame) -> list[tuple[str, int]]:
    """By team, where there are teams."""
    return [(listed(team.players), team.score) for team in game.teams] or list(game.scores.items())


def particulars(game: SavedGame) -> list[str]:
    return [
        count(game.tries, "try", "tries") + (", ended early" if game.ended_early else ""),
        *(_rules(game.settings) if game.settings else ()),
    ]


def _rules(settings: Settings) -> list[str]:
    """The deck, and whatever differs from the standard game."""
    rules = (
        "picture cards" if settings.deck == "pictures" else "playing cards",
        settings.deck != "pictures" and settings.match == "identical" and "suits must match",
        settings.turn_three and "Turn Three",
        settings.teams and f"{settings.teams} teams",
        settings.one_flip and "One-Flip",
        settings.one_turn_each and "one turn each",
        settings.clock and f"Speed, {settings.clock:g} s a turn",
        settings.study and f"Blind, {settings.study:g} s to study",
        settings.rounds > 1 and f"{settings.rounds} rounds",
        settings.tie == "sudden_death" and "sudden death for a tie",
        settings.touch_rule and "touch rule",
        SANCTIONS.get(settings.sanction),
    )
    return [rule for rule in rules if isinstance(rule, str)]
