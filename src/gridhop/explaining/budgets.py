"""The times and sizes that steer `--explain`, each with its reason."""

SECONDS = 45  # No new experiment starts after this.
MOST_LINES = 6  # A widening of more lines than this points nowhere.
MOST_EDITS = 1500  # A longer program's edits are cut off here, the likeliest kinds first.
EDIT_BUILDS = 4  # Each failed build drops the edits on the lines at fault.

# A change is tried on the inputs that have failed so far, then on a few, and then on many.
FEW_INPUTS, MANY_INPUTS, MANY_SECONDS = 400, 2000, 3
LEAST_INPUTS = 200  # Fewer new inputs than this prove too little, unless there are no more.
# Many edits mend any one input by chance. So one counts only if it mends so many different ones.
LEAST_MENDED = 3
SLOWER_BY, SLOWER_SECONDS = 2, 0.2  # A change that is slower by both of these is no gain.
PROFILE_SECONDS = 3
