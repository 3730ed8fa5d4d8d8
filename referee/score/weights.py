"""Every number by which one account of who played is weighed against another."""

from dataclasses import dataclass


@dataclass
class Weights:
    # Costs: minus the logarithm of a likelihood, so what costs 1 more is about a third as likely.
    forgotten_turn: float = 2.3
    do_over: float = 3.0
    out_of_turn: float = 3.5
    untidy: float = 0.5  # how fast each slip makes the next more likely
    after_a_gap: float = 0.6
    mirrored: float = 2.0
    jumbled: float = 5.0
    sure_by: float = 2.0  # what an account with other scores must cost, more than the likeliest
    told_by: float = 0.7  # and one that keeps to the order, before the table hears of a slip

    # Spreads, in radians but for the last.
    arm_spread: float = 0.13
    shoulders_apart: float = 0.45
    pile_beside_seat: float = 0.6
    pile_spread: float = 0.7  # card widths

    # Against a player's habits, to which each try adds 1.
    fading: float = 0.85  # what is left of a habit after each try, so that a new seat is soon learnt
    other_arm: float = 0.4
    new_seat: float = 0.05
    new_pile: float = 0.5
    new_look: float = 0.8

    # Chances and odds.
    helped: float = 0.015
    helped_again: float = 0.5
    anothers_look: float = 0.2
    crowding: float = 0.2
    pile_anywhere: float = 0.4
    stray_arm: float = 0.05
    stray_pile: float = 0.02


WEIGHTS = Weights()
