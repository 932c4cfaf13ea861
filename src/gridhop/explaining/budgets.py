"""The times and sizes that steer `--explain`, each with its reason."""

SECONDS = 30  # No new experiment starts after this.
MOST_LINES = 6  # A change of more lines than this is shown in short.
MOST_EDITS = 4000  # A longer program's edits are cut off here, the likeliest kinds first.
EDITS_AT_ONCE = 500  # The simplest are verified before the others are sifted.
SIFTING_SECONDS = 12
OWN_BUILDS = 4  # So many changes of named constants are tried, since each needs a build.

# A change is tried on the inputs that have failed so far, then on a few, and then on many.
FEW_INPUTS, MANY_INPUTS, MANY_SECONDS = 250, 1500, 1.5
SHORT_BYTES = 150  # The first few are about this short, so that a slow program gets through them.
LEAST_INPUTS = 200  # Fewer new inputs than this prove too little, unless there are no more.
# Many edits mend any one input by chance. So one counts only if it mends so many different ones.
LEAST_MENDED = 3
RARE_SECONDS = 3  # If the search has met fewer, more are looked for during this time.
LARGE_SECONDS = 2  # After so long on inputs of the largest size, no other one starts.
REPEATS, REPEATED_SECONDS = 8, 0.01  # So quick a program must pass its failing input so often.
SLOWER_BY, SLOWER_SECONDS = 2, 0.2  # A change that is slower by both of these is no gain.
PROFILE_SECONDS = 3
LAST_STEPS = 8  # If no line is found, so many are shown.
TRACED_SECONDS = 0.3  # A slower run would take too long to trace unasked.
