"""Tell from a program's state which variables a step has changed."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from gridhop.explaining.tracing.folding import only
from gridhop.explaining.tracing.steps import UNSET, Gap, Step, Variable
from gridhop.explaining.tracing.values import CUT, Extent, cut_to, extents_in, parsed, written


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
        unnamed = {one.name: _written(one, extents) for one in changed if one.number not in named}
        revised[at] = replace(step, writes=step.writes | unnamed)
    return only(kept, revised)


def with_unnamed_changes(steps: Sequence[Step | Gap]) -> list[Step | Gap]:
    """A step may change a variable though it sets nothing by name, as a[2:] = b does."""
    extents = cache(lambda: extents_in(steps))

    def revised(step: Step) -> Step:
        old = {(one.number, one.name) for call in step.before for one in call.variables}
        changed = (one for one in _changed_by(step) if (one.number, one.name) in old)
        return replace(step, writes={one.name: _written(one, extents()) for one in changed})

    return [revised(one) if isinstance(one, Step) and not one.writes else one for one in steps]


def with_what_it_names(step: Step) -> Step:
    """A crash may come before the step has logged what it reads."""
    names = re.findall(r"\w+", step.instruction.code)
    visible = (one for call in [*step.before[:1], *step.before[-1:]] for one in call.variables)
    plain = (one for one in visible if one.name in names and isinstance(parsed(one.text), str))
    held = {one.name: None if one.text == UNSET else one.text for one in plain}
    return replace(step, reads=held | step.reads)


def is_read_in_part(steps: Sequence[Step | Gap], variables: Collection[int]) -> bool:
    calls = (call for step in steps if isinstance(step, Step) for call in step.after)
    return any(
        CUT in one.text for call in calls for one in call.variables if one.number in variables
    )


def _written(variable: Variable, extents: Mapping[int, Extent]) -> str:
    return written(cut_to(parsed(variable.text), extents[variable.number]))


def _changed_by(step: Step) -> Iterator[Variable]:
    before = {variable for call in step.before for variable in call.variables}
    after = (variable for call in step.after for variable in call.variables)
    return (variable for variable in after if variable not in before and variable.text != UNSET)
