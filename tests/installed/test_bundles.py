"""Applications that are bundled with PyInstaller, or as a zipapp."""

import shutil
import subprocess
import sys
import zipapp
from pathlib import Path

import attr
import attrs

import pencilgames
from tests.support.processes import eventually, has_ended

APPLICATION = """
import multiprocessing, os, sys
import pencilgames as pg
from pencilgames import analysis, arena, puzzles, solver

def stuck(game, state, rng):
    print(os.getpid(), flush=True)
    while True:
        pass

if __name__ == "__main__":
    multiprocessing.freeze_support()
    for game in pg.Pigpen(), pg.OXLayers():
        print(solver.decide(game, game.initial_state(), max_nodes=10_000).winner)
    positions = analysis.solved_positions(pg.TicTacToe())
    print(len(positions), bool(puzzles.clues_for("bad")))
    sys.stdout.flush()
    try:
        arena.tournament(pg.TicTacToe(), {"a": stuck, "b": stuck}, workers=1)
    except pg.PencilGamesError as error:
        print(error)
"""
WITH_ITS_DATA = ["X\n", "X\n", "250 True\n"]


def test_pyinstaller_bundles_the_data_and_workers_are_refused(tmp_path):
    (tmp_path / "app.py").write_text(APPLICATION)
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "app.py"], cwd=tmp_path, check=True
    )
    out = subprocess.check_output(tmp_path / "dist/app/app", text=True, timeout=120)
    *data, refusal = out.splitlines(keepends=True)
    assert data == WITH_ITS_DATA
    assert "frozen application" in refusal


def test_a_zipapps_bots_end_when_it_is_killed(tmp_path):
    for package in pencilgames, attr, attrs:
        shutil.copytree(
            Path(package.__file__).parent, tmp_path / "app" / package.__name__
        )
    (tmp_path / "app/__main__.py").write_text(APPLICATION)
    zipapp.create_archive(tmp_path / "app")
    # With -S, it can import nothing from outside the archive and the standard library.
    command = [sys.executable, "-S", tmp_path / "app.pyz"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as referee:
        *data, pid = (referee.stdout.readline() for _ in range(4))
        referee.kill()
    assert data == WITH_ITS_DATA
    assert eventually(lambda: has_ended(int(pid)))
