"""All that the command line and the exam use of the arena, beyond its public names."""

from pencilgames.arena._compare import run_comparison as run_comparison
from pencilgames.arena._logs import Logs as Logs
from pencilgames.arena._options import Limits as Limits
from pencilgames.arena._options import Run as Run
from pencilgames.arena._options import RunOptions as RunOptions
from pencilgames.arena._options import new_seed as new_seed
from pencilgames.arena._referee import Seat as Seat
from pencilgames.arena._referee import play_turn as play_turn
from pencilgames.arena._referee import seat_rng as seat_rng
from pencilgames.arena._referee import seed_global_generators as seed_global_generators
from pencilgames.arena._schedule import choose_seed as choose_seed
from pencilgames.arena._sequential_test import SequentialTest as SequentialTest
from pencilgames.arena._tournament import run_tournament as run_tournament
