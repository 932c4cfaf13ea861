"""Keep only the steps that change some variables."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from gridhop.explaining.tracing.folding import only
from gridhop.explaining.tracing.steps import UNSET, Gap, Step, Variable
from gridhop.explaining.tracing.values import cut_to, extents_in, parsed, written


def only_changes(steps: Sequence[Step | Gap], variables: Collection[int]) -> list[Step | Gap]:
    """A step that changes one under another name is made to say so."""
    extents, kept, revised = extents_in(steps), set(), list(steps)
    for at, step in enumerate(steps):
        if not isinstance(step, Step):
            continue
        named = {touch.variable for touch in step.touches if touch.name in step.writes}
        changed = [one for one in _changed_by(step) if one.number in variables]
        if changed or not named.isdisjoint(variables):
            kept.add(at)
        unnamed = {
            one.name: written(cut_to(parsed(one.text), extents[one.number]))
            for one in changed
            if one.number not in named
        }
        revised[at] = replace(step, writes=step.writes | unnamed)
    return only(kept, revised)


def _changed_by(step: Step) -> Iterator[Variable]:
    before = {variable for call in step.before for variable in call.variables}
    after = (variable for call in step.after for variable in call.variables)
    return (variable for variable in after if variable not in before and variable.text != UNSET)
