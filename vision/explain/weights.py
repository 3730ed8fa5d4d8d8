"""What each explanation costs, as the logarithm of how much rarer it is than nothing happening."""

# A face shows.
TURN = 2.5
UNSEEN_LIFT = 1.5  # nothing showed its card leave the table
ROLL = 2.2  # or held up: it is well off its place
ROLL_A_WIDTH = 0.6
FAR_ROLL_A_WIDTH = 3.0  # beyond a roll's reach
ROLLED_LONG_AFTER = 5.0  # its card left the table
FROM_ANYWHERE = 9.0
FOUND = 8.0  # its card was lost, and a back that was no card has lain there
WON_TURNED = 4.0
CARRIED = 1.5  # it is a face that was up before, on its way somewhere
CARRIED_UNSEEN = 2.0  # though nothing showed that face leave
RESTING_A_SECOND = 8.0  # and it stays where it is
RESTING_ASIDE = 1.5  # at the most, where a pile may be kept
RESTING_LIFTED = 2.0  # and anywhere, for the very playing card that has just been lifted
FACE_SHIFTED_A_WIDTH = 1.2
FAR_SHIFT_A_WIDTH = 9.0
MISSED_FROM_AN_ODD_DEAL = 6.0
MISSED_FROM_A_ROW = 9.3  # of an even deal. Dearer than a strange back, or it would explain strays away
LEFT_OUT_OF_THE_DEAL = 3.0  # its back was seen, and taken for the rest of the pack

# A back shows.
WHERE_IT_LAY_UP = 2.0
ASTRAY = 5.0
ASTRAY_A_WIDTH = 0.2
ONE_OF_MANY = 3.0  # less, when the cards are being scattered
FACE_NOT_SEEN_TO_LEAVE = 2.0
BACK_NOT_SEEN_TO_LEAVE = 5.0
NUDGE = 1.0
TO_A_HAIR = 5.0  # no hand lays a card so exactly
TOO_QUICK = 4.0
WON_PUT_BACK = 1.5
WON_ASTRAY = 7.0
PILE = 1.5
PILE_A_SECOND = 3.0
LATE_PILE = 4.0  # at the most
TRESPASS = 4.0

# It is no card of the deal. The cost grows with how plainly it shows, up to these.
STRANGE_FACE = 16.0
READ = 3.0  # more, for a face that reads as a playing card: of 1,250 in simulated kitchens, 2 were none
STRANGE_BACK = 9.0
PASSING_BACK = 1.5
PASSING_BACK_A_SECOND = 10.0
PLAIN = 5.0
PLAIN_AT_A_LOOK = 3.5
CUT_OUT_TWICE = 1.0
STILL_THERE = 0.3  # it lay there before, too

# A card is off the table.
LIFTED = 2.0
LIFTED_A_SECOND = 2.0
LOST = 8.0
LEFT_IN_COMPANY = 2.5  # each, for cards that may be a pair

# A card shows in two spots at once.
BOTH_SIGHTED_A_LOOK = 4.0
BOTH_SIGHTED = 12.0
LINGERING_A_LOOK = 1.0
LINGERING = 4.0

# Capped, or real swaps and faults would be explained away.
FACE_AS_BEFORE = 1.5
OTHER_FACE = 5.0

# A pair has landed on a pile in view, less what speaks for it. Tuned on 2,000 simulated pairs.
LANDING = 4.1
PILE_OF_CARDS = 5.3
PILE_CHANGED = 5.4
PILE_VISITED = 2.8

TAKING_BACK = 1.5  # what has been announced
