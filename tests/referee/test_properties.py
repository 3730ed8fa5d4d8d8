"""Random play, camera nonsense and rulings, in every variation."""

import json
import random
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from referee import rulings
from referee.game import Game
from referee.log.codec import decode_event, decode_settings, encode_event, encode_settings
from referee.observations import RANKS, Gone, Mistook, Point, Read, Reading, ViewBack, ViewLost
from referee.settings import Refused, Settings
from tests.referee.table import Table, reading

NAMES = ["Ann", "Ben", "Cat", "Dev", "Eve"]
for_many_games = settings(max_examples=40, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 10**9)


class RandomGame:
    def __init__(self, seed, ranks=RANKS, step=None):
        self.random = pick = random.Random(seed)
        self.ranks, self.step = ranks, step
        players, three = pick.randint(1, 4), pick.random() < 0.2
        self.settings = Settings(
            tuple(NAMES[:players]),
            deck=pick.choice(["standard", "standard", "pictures"]),
            match="rank" if three else pick.choice(["rank", "rank", "identical"]),
            turn_three=three,
            teams=pick.choice([None, 2]) if players > 2 else None,
            one_flip=pick.random() < 0.2,
            clock=pick.choice([None, None, None, 12]),
            study=pick.choice([None, None, None, 5]),
            rounds=pick.choice([1, 1, 2]),
            tie=pick.choice(["shared", "sudden_death"]),
            sanction=pick.choice(["miss_turn", "lose_pair", "warning"]),
            touch_rule=pick.random() < 0.3,
        )
        self.table = Table(self.settings)
        self.game = self.table.game
        if step:
            self.table.wait = self.wait_in_steps
        self.deal()

    def wait_in_steps(self, seconds=2.0):
        for frame in range(int(seconds / self.step)):
            self.table.news += self.game.advance(self.table.t + frame * self.step)
        return Table.wait(self.table, seconds)

    def face(self, kind, row=0):
        if self.settings.deck == "pictures":
            return f"p{RANKS.index(self.ranks[kind])}"
        return self.ranks[kind] + "SHD"[row if self.settings.match == "rank" else 0]

    def deal(self):
        rows = range(self.settings.cards_a_turn)
        layout = "\n".join(" ".join(self.face(kind, row) for kind in range(6)) for row in rows)
        if self.settings.study:
            self.table.deal(layout, face_up="all").wait(6)
        self.table.deal(layout).wait(3)

    def in_play(self):
        names = list(self.table.faces)
        return [names[card.card] for card in self.game.view().cards if card.lies == "down"] or names

    def play(self, steps=30, with_rulings=True):
        actions = [self.honest_try] * 4 + [self.fault] * 2 + [self.nonsense] * 3
        for _ in range(steps):
            if self.game.view().phase == "between_rounds":
                self.deal()
            self.random.choice(actions + [self.rule] * 3 * with_rulings)()
        return self

    def honest_try(self):
        names, size = self.in_play(), self.settings.cards_a_turn
        chosen = self.random.sample(names, min(size, len(names)))
        if self.random.random() < 0.3:
            chosen = [name for name in names if name[-1] == chosen[0][-1]]
        self.table.turn(*chosen)
        if len(chosen) == size and len({name[-1] for name in chosen}) == 1:
            self.table.take()
        self.table.back()

    def fault(self):
        table, (a, b, c) = self.table, self.random.choices(self.in_play(), k=3)
        self.random.choice(
            [
                lambda: table.turn(a, b).put(a, at=self.somewhere()).back(),
                lambda: table.miss(a, b).swap_unseen(a, b).miss(a, c),
                lambda: table.turn(a, b, c).put(c).wait().back(),
                lambda: table.turn(a).back(),
                lambda: table.turn(a).lift(b).put(b).back(),
                lambda: table.turn(a, b).take(),
                lambda: table.turn(a).lift(a, b).wait(),
                lambda: [table.move(name, self.somewhere(), then=0.1) for name in self.in_play()[:5]],
            ]
        )()

    def somewhere(self):
        return Point(self.random.uniform(0, 9), self.random.uniform(0, 6))

    def nonsense(self):
        pick, table = self.random, self.table
        name, number = pick.choice(list(table.faces)), pick.randrange(14)
        reads = pick.choice([Reading(), reading(self.face(pick.randrange(8)), pick.choice([0.5, 0.9, 1.0]))])
        pick.choice(
            [
                lambda: table.turn(name, reads=reads, then=0),
                lambda: table.put(name, sure=pick.random() < 0.5, then=0),
                lambda: table.put(name, at=self.somewhere(), then=0),
                lambda: table.move(name, self.somewhere(), then=0),
                lambda: table.send(Gone, number),
                lambda: table.send(Read, number, reads),
                lambda: table.send(Mistook, number, pick.choice([None, *range(14)])),
                lambda: table.send(ViewLost).wait(pick.random() * 9).send(ViewBack),
                lambda: self.deal() if pick.random() < 0.1 else None,
            ]
        )()
        table.wait(pick.choice([0, 0.3, 1, 7]))

    def any_ruling(self):
        pick, view, t = self.random, self.game.view(), self.table.t
        player, yes, card = pick.choice(NAMES), pick.random() < 0.5, pick.randrange(13)
        turn = pick.choice([turn.id for turn in view.turns] or [0])
        offers = [(flag, offer) for flag in (*view.flags, *view.past_flags) for offer in flag.offers]
        if offers and pick.random() < 0.5:
            flag, offer = pick.choice(offers)
            return rulings.Decide(t, flag.id, offer.choice, player if offer.asks == "player" else None)
        return pick.choice(
            [
                rulings.TurnIs(t, player),
                rulings.TurnWas(t, turn, player),
                rulings.CorrectTurn(t, turn, yes, pick.choice([(), (self.face(0), self.face(1))])),
                rulings.InsertTurn(t, player, yes, pick.choice([None, turn]), pick.choice([(), (card, 0)])),
                rulings.StrikeTurn(t, turn),
                rulings.Chosen(t, card),
                rulings.Join(t, player),
                rulings.Leave(t, player),
                rulings.Resume(t) if view.paused else rulings.Pause(t),
                rulings.End(t) if pick.random() < 0.1 else rulings.Undo(t),
                rulings.Undo(t, pick.choice([ruling.id for ruling in view.rulings] or [0])),
            ]
        )

    def rule(self):
        with suppress(Refused):
            self.table.news += self.game.add(self.any_ruling())


def everything(game):
    return game.view(), game.record(), [game.place_history(card.card) for card in game.view().cards]


@for_many_games
@given(seeds)
def test_cards_and_points_are_conserved(seed):
    played = RandomGame(seed).play(with_rulings=False)
    table, size = played.table, played.settings.cards_a_turn
    for name in table.faces:
        table.put(name, then=0)
    view, record = table.wait(10).view, played.game.record()
    pairs = [turn for turn in record.turns if turn.matched]
    assert sum(view.scores.values()) == sum(turn.round <= played.settings.rounds for turn in pairs)
    assert all(len(turn.cards) == size for turn in pairs)
    dealt_at = played.game.place_history(0).moments[0].t
    in_pairs = sorted(card.card for turn in pairs if turn.t > dealt_at for card in turn.cards)
    assert in_pairs == [card.card for card in view.cards if card.lies == "won"]


@for_many_games
@given(seeds)
def test_every_point_is_a_matched_turn_whatever_is_ruled(seed):
    played = RandomGame(seed).play()
    record, rules = played.game.record(), played.settings
    for name, score in record.scores.items():
        pairs = sum(t.matched and t.player == name and t.round <= rules.rounds for t in record.turns)
        assert 0 <= score <= pairs
        assert score == pairs or rules.sanction == "lose_pair"


@for_many_games
@given(seeds)
def test_nothing_sticks(seed):
    played = RandomGame(seed).play()
    table = played.table.send(rulings.Resume)
    for _ in range(12):
        table.back().wait(30)
        if table.view.finished:
            return
        if table.view.phase == "between_rounds":
            played.deal()
        names = played.in_play()
        for column in "123456":
            table.turn(*(name for name in names if name.endswith(column))).take()
    raise AssertionError("The table is bare and the game goes on.")


@for_many_games
@given(seeds)
def test_undo_restores_the_state(seed):
    played = RandomGame(seed).play(20)
    game = played.game
    for _ in range(4):
        before, ruling, position = everything(game), played.any_ruling(), len(game.log)
        if not isinstance(ruling, rulings.Undo):
            with suppress(Refused):
                game.add(ruling)
            if len(game.log) > position:
                game.add(rulings.Undo(ruling.t, position))
            if any(isinstance(event, rulings.SawAll) for event in game.log[position:]):
                return  # what was seen on the end screen cannot be undone
            assert everything(game) == before


@for_many_games
@given(seeds)
def test_a_saved_log_replays_to_the_same_state(seed):
    played = RandomGame(seed).play()
    saved = json.dumps([encode_settings(played.settings), *map(encode_event, played.game.log)])
    rules, *events = json.loads(saved)
    again = Game(decode_settings(rules), map(decode_event, events))
    again.advance(played.table.t)
    assert everything(again) == everything(played.game)


@for_many_games
@given(seeds)
def test_the_frame_rate_changes_nothing(seed):
    slow, fast = RandomGame(seed).play(20), RandomGame(seed, step=0.07).play(20)
    assert (everything(slow.game), slow.table.news) == (everything(fast.game), fast.table.news)


@for_many_games
@given(seeds, st.permutations(RANKS))
def test_relabelling_the_ranks_changes_nothing_that_is_told_with_all_cards_down(seed, ranks):
    told = []
    for labels in (RANKS, ranks):
        table = RandomGame(seed, labels).play(20).table
        for name in table.faces:
            table.put(name, then=0)
        view, _, histories = everything(table.wait().game)
        told.append((view, histories, [item for item in table.news if item.kind != "reveal"]))
    assert told[0] == told[1]
