"""What a program is charged for, with a fake process and clock."""

import pytest
from stress.fakes import Clock

from gridhop.programs.running.meter import TICK, Meter, Usage


@pytest.mark.parametrize(
    ("share_of_a_core", "wants_a_core", "charged"),
    [(1, True, 2), (0.2, True, 0.4), (0, False, 2), (0.001, True, 0.1)],
    ids=["busy", "waiting for a core", "asleep", "starved"],
)
def test_two_seconds_are_charged_less_any_wait_for_a_core(share_of_a_core, wants_a_core, charged):
    clock = Clock()
    meter = Meter(lambda: Usage(share_of_a_core * clock.now, 0, wants_a_core), clock)
    while clock.now < 2:
        clock.now += TICK
        meter.read()
    assert meter.seconds == pytest.approx(charged, abs=0.02)
