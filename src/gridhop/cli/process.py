"""The changes to gridhop's own process that running programs calls for."""

from gridhop.programs.source import MOST_STACK_MIB
from gridhop.system.children import take_charge, widen_stack
from gridhop.system.own import unwind_when_told_to_end
from gridhop.system.pauses import pause_programs_too


def prepare_to_run_programs(memory_mib: int) -> None:
    """Programs inherit these settings, and none of them outlives the command."""
    unwind_when_told_to_end()
    take_charge()
    pause_programs_too()
    widen_stack(min(memory_mib, MOST_STACK_MIB))
