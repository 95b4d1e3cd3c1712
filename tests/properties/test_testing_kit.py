from hypothesis import given

from pencilgames.testing import states
from tests.support.games import Nim, reachable


@given(states(Nim(30)))
def test_states_are_reachable(state):
    assert state in reachable(Nim(30))
