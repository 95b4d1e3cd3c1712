"""Each program passes on the release that it is named after, and must go on passing."""

from pathlib import Path

import pytest

import pencilgames
from tests.support.processes import python

pytestmark = pytest.mark.processes


@pytest.mark.parametrize("name", ["program_0_1_0.py", "program_0_2_0.py"])
def test_a_program_for_an_earlier_release_still_works(name, tmp_path):
    env = {"PYTHONPATH": str(Path(pencilgames.__file__).parents[1])}
    printed = python(Path(__file__).with_name(name), cwd=tmp_path, env=env)
    assert printed.endswith("All is as it was.\n")
