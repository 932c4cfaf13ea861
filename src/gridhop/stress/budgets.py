"""The times and sizes that steer `stress`, each with its reason."""

# How many draws an attempt may make. Most failures that are hard to find need no size, so most
# attempts are tiny or small. The two largest budgets fill the limits of a usual statement.
TINY, SMALL, MEDIUM, BIG, HUGE, VAST = 30, 300, 5000, 50_000, 2_000_000, 6_000_000
LARGE = 100_000  # An attempt that may make so many draws is looking for the largest input.
MEDIUM_EVERY, BIG_EVERY, HUGE_EVERY = 12, 75, 250  # Larger attempts cost more, so they are rarer.
BYTES_A_DRAW = 30  # One draw may call for a large input, as in `print(*range(n))`.
STRATEGY_TRIES = 30  # Strategies that overrun a small budget are found out cheaply.
STUCK_SHARE = 0.55  # A run that has used so much of its budget is probably in a rejection loop.
ORDINARY_EVERY = 4  # A generator whose own inputs are small was tuned by its writer, so use those.
PROBE_SECONDS = 2  # A first look at a generator gets this long.
PROBE_SEEDS = 1, 10  # A generator that takes its argument as a size may draw nothing for 1.
SPARE_SITES = 1  # A C++ generator gets so many more plans than that look needs, and may reuse any.

# A large run is rehearsed in miniature first, since a wasted one costs seconds.
REHEARSAL_SIZE = 32  # This is enough to tell a list from a grid.
REHEARSAL_DRAWS = 50_000  # Even a cube of that size fits.
REHEARSAL_TRIES = 4  # If so many overrun, the input's size is probably fixed.
FITTED_SHARE = 0.8  # The estimate is rough, so a grid is fitted to this share of the budget.
UNFITTED_EVERY = 5  # A ceiling would hide the ends of a limit such as height * width <= 10^5.
LARGEST_SIZE = 10**7  # A range that goes higher is one of values, and gets no ceiling.

# The limits on a generator are generous, because no judge runs it.
DRAWING_SECONDS = 6  # A run that is still drawing after this is abandoned, which is no fault.
SILENT_SECONDS = 2  # A run that then goes on for at least this long has hung.
GENERATOR_MIB = 2048
GENERATOR_BYTES = 128 << 20

# The search.
USUAL_SECONDS, MOST_SECONDS = 10, 60  # Unless the user says, it goes on past the first if need be,
ENOUGH_INPUTS, FULL_SIZE_RUNS = 200, 3  # until so many different inputs and large ones have run.
MOST_THREADS = 8  # More would only wait for Python's lock.
# Most searches end at once. One that has passed so many inputs, each this quickly, gets workers.
WORKERS_AFTER, QUICK_SECONDS = 105, 0.05
BATCH_ATTEMPTS, BATCH_SECONDS = 48, 0.1  # A worker reports after the first of these.
WORKER_RUN_SECONDS = 0.7  # A slower run is left to the main process, which may ration those.
SILENT_WORKER_SECONDS = 20  # After so long with no report, a worker is taken to be lost.
FIRST_AHEAD = 20  # Most searches end at once, and the attempts that ran ahead are then wasted.
FEW_AHEAD_UNTIL = 170  # By this attempt a quick search has its workers, which should get the rest.
MOST_AHEAD = 4000  # Later so many may run ahead, so that a large input leaves no core idle.
STALE_ATTEMPTS = 3000  # After so many attempts with no new input, there are no more to find.
SLOW_SECONDS = 0.5  # A reference that takes this much longer than its quickest run is slow.
SLOW_SHARE = 0.3  # Inputs as large as the one that it was slow on get this share of the time.
REMEMBERED_INPUTS = 1 << 19  # Repeats are found among so many inputs, which takes 4 MiB.
FEW_NUMBERS_BYTES = 300  # If no input is longer, there is no largest size to miss.
HANDFUL = 10  # A pass on fewer different inputs than this says little.
# A pass shows one of the first inputs, as a check on the generator. Its best size is the second.
EXAMPLE_AMONG, EXAMPLE_BYTES, SHOWN_BYTES = 50, 60, 2000

# The sanitizers see all of the first inputs, and then a spread, since each run costs several.
WATCHED_FIRST, WATCHED_EVERY = 150, 25
KEPT_BYTES = 1 << 20  # Of larger inputs, only the first full-size ones are kept for them.
WATCHED_BYTES = 64 << 20  # No more than this waits for them.
SANITIZERS_SLOWDOWN, WATCHED_RUN_SECONDS = 25, 8  # A run gets so many times as long, up to this.
WATCH_END_SECONDS = 10  # After the search, they get so long to catch up.

# Shrinking.
TRACEABLE_BYTES = 80  # A person can trace so much by hand. Above it, other failures get a look.
COSTLY_BYTES = 10_000  # A larger input is slow to replay, so it waits for the quicker ones.
SHRINK_SECONDS = 10  # The failures that are quick to replay share this time.
COSTLY_SECONDS = 5  # A costly failure mostly needs its size, so more time would gain little.
DOUBT_SECONDS = 5  # A failure that is in doubt is shrunk after the whole search.
HANG_SHRINK_SECONDS = 5  # Each step waits for a hang, so more time would buy few steps.
MEMORY_ERROR_SECONDS = 4  # Shrinking towards a memory error gets this long.
SANITIZED_RUN_SECONDS = 1.5  # A memory error that comes later than this is too slow to shrink.
EXPLAINED_SECONDS = 1  # Once a small input shows a memory error, a costly failure gets only this.
MANY_DRAWS = 10_000  # With more draws than this, there is time for only a few dozen replays.
FEW_DRAWS = 400  # With more draws than this, only the coarse passes are worth their time.
LOOK_SECONDS, LOOK_ATTEMPTS, LOOK_FAILURES = 3, 5000, 12  # The first of these ends that look.
LOOK_RUNS, LONGEST_LOOK_SECONDS = 30, 20  # A slow program's look is longer by so many of its runs.
LUCKY_ATTEMPTS = 1500  # Inputs that cannot be shrunk may still come out smaller by chance.


def short_timeout(seconds: float) -> float:
    """Return how long to wait for a run that should take about so long, before the full limit."""
    return 0.2 + 3 * seconds


# A fixed count is tried at each lower value for so many attempts, and for so long in all.
LOWERING_ATTEMPTS, LOWERING_SECONDS = 120, 8
LARGE_RESULT_BYTES = 100  # The report says why an input stays larger than this, if it can.
