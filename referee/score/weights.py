"""Every number by which one account of who played is weighed against another."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # Costs: minus the logarithm of a likelihood, so what costs 1 more is about a third as likely.
    forgotten_turn: float = 1.8
    do_over: float = 2.2
    passed_over: float = 2.6  # one player is
    out_of_turn: float = 4.5
    untidy: float = 0.5  # how fast each slip makes the next more likely
    after_a_gap: float = 0.6
    exchange_of_seats: float = 6.0
    mirrored: float = 2.0
    jumbled: float = 5.0
    evenly: float = 1.7  # how evenly the players sit round the table, where 1 is at random
    sure_by: float = 2.3  # what an account must cost, more than the likeliest, to be no serious rival
    told_by: float = 0.7  # and one that keeps to the order, before the table hears of a slip

    # Spreads, in radians but for the last two.
    arm_spread: float = 0.13
    shoulders_apart: float = 0.63
    other_arm_spread: float = 0.25
    pile_beside_seat: float = 0.6
    pile_spread: float = 0.3  # card widths
    fan_spread: float = 0.8

    # Against a player's habits, to which each try adds 1.
    fading: float = 0.9  # what is left of a habit after each try, so that a new seat is soon learnt
    other_arm: float = 0.4
    new_seat: float = 0.03
    new_pile: float = 0.35

    # Chances and odds.
    doubted_from: float = 0.14  # the chance of all accounts with other scores together
    helped: float = 0.01
    helped_at_once: float = 0.1
    managing: float = 0.3  # what is left of that after each try with no help
    fanned: float = 0.15
    second_pile: float = 0.4
    helped_again: float = 0.5
    other_hand: float = 0.03  # that a hand seems another colour than usual
    other_sleeve: float = 0.13  # a short reach shows the forearm, and a long one the sleeve
    anothers_look: float = 0.2
    crowding: float = 0.2
    any_square: float = 0.8  # of a new pile, against one beside the player
    any_side: float = 0.003
    first_out_of_view: float = 0.3
    pile_missed: float = 0.015
    any_way: float = 0.25  # out of the view, against one towards the player
    stray_arm: float = 0.05
    stray_pile: float = 0.04
    stray_sure_pile: float = 0.002


WEIGHTS = Weights()
