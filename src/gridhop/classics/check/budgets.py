"""The times and sizes that steer `check`. Times are in seconds, as the runner reports them."""

from typing import NamedTuple


class Budget(NamedTuple):
    seconds: float
    runs: int  # The start-up time of so many runs is added, since Java and Python start slowly.


# Searching
GROUP_SECONDS = 1  # A group ends once its passing runs have taken this long.
AFTER_FAILURE = Budget(3, 60)  # The user already has something to fix, so the search soon ends.
SLOW_SECONDS = 0.5  # A program that takes longer on one file gets small files from then on,
SLOW_SHARE = 0.1  # and this share of the time for each group.
CHATTY_RATIO, CHATTY_BYTES = 4, 10_000  # So much output beyond the right one is slow to read.
FIRST_PIECE = 8  # The first small file has so many cases. Each later one doubles, if all is well.
ONE_BY_ONE_PIECE = 32  # The doubling stops here when each case costs a run of its own.
COSTLY_PIECE = 3  # Costly cases come in files this small, so that their time does not add up.
CHEAP_CASES = 200  # So many cheap cases are enough to show whether even those are slow.

# Running
TIMEOUT = Budget(0.15, 3)  # A longer run counts as a hang, until the full limit confirms it.
TIMEOUT_PER_CASE = 1 / 4000  # A right program in Python needs less than this for a case.
NEAR_TIMEOUT = 0.8  # A run that takes this share of the timeout is too slow to repeat.
HEADROOM = 2  # A slow run that finished gets so many times as long, since times vary.
TIMEOUT_GROWTH = 1.5  # A hang that is not confirmed raises the timeout by this factor.
SAME_TIMEOUT = 0.9  # A run that timed out after this share of a new timeout is not repeated.
ADDS_UP_SHARE = 0.25  # The cases before a true hang take less than this share of the timeout.
QUICK_SHARE = 0.5  # Cheap cases that take less than this share are not what makes it slow.
NATIVE_START_UP, OTHER_START_UP = 0.01, 0.1  # These guesses serve until a run has finished.
RUN_COST, BYTE_COST = 0.001, 2e-6  # Gridhop's own work counts too, or quick runs would be free.
COUNTED_BYTES = 4000  # No more of an input is charged for, since its right output is not parsed.
FLOOD_BYTES = 2000  # So much more is kept of a flood, whose rest can hold no answer.

# Shrinking
SHRINKING = Budget(1.5, 30)  # Most failures need far less, and a larger input still shows them.
CASES_TO_SIMPLIFY = 8  # More cases than these are not worth simplifying one by one.

# Naming
NAMING = Budget(4, 40)  # Only the rounds of detectors that find nothing use this up.
MODEL = Budget(1.2, 20)  # A model can be fitted to as many answers as come in this time,
MODEL_FAILURES = 4  # or before so many hangs and crashes, since each costs a run or a timeout.
MODEL_SKIP = 64  # A crash loses buffered answers, so its cause may lie so many cases further on.
LAYOUT_BYTES = 80  # This holds two simple cases, which is all that a mistake of layout needs.
CASES_TRIED_ALONE = 3  # One of the first few cases of a shrunk failure shows a fault, if any does.
MANY_CASES = 10  # A failure that needs fewer cases is not caused by their number.
STALE_STATE_BYTES = 300  # A failure that needs more input may be an overrun buffer instead.
BUFFER_COPIES = 200  # So many copies of the plain cases print more than an output buffer holds.
SANITIZER_SECONDS, SANITIZER_HANG_SECONDS = 1, 0.3  # A hang always takes all that it is given.
LINES_PER_FINDING = 2  # Later sanitizer lines mostly follow from the first ones.
