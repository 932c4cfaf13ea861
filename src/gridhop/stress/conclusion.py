"""What a whole search has shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gridhop.judging.judgement import Undecided
from gridhop.programs.failure import Failure
from gridhop.stress.tally import Tally


@dataclass(frozen=True)
class Conclusion:
    # These are confirmed, and the first to mend comes first. The culprit may be any program.
    failures: Sequence[Failure]
    tally: Tally
    warnings: Sequence[str]
    is_interrupted: bool = False  # The user ended the shrinking with Ctrl-C.

    @property
    def failure(self) -> Failure | None:
        """This one gives the verdict. A memory error does so only if nothing else fails."""
        outright = (one for one in self.failures if not one.is_seen_only_by_sanitizers)
        return next(outright, self.failures[0] if self.failures else None)

    @property
    def doubted(self) -> Undecided | None:
        """If nothing failed, an output that may be wrong leaves the search with no verdict."""
        return None if self.failure else self.tally.doubted

    def minding_rounding(self) -> "Conclusion":
        """The right answers have shown that the problem asks for an exact way of writing."""
        if self.doubted and self.doubted.doubt == "only rounding differs" and self.doubted.failure:
            return replace(self, failures=[self.doubted.failure])
        return self
