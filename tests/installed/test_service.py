"""The example service, run by a real server on this machine."""

import contextlib
import json
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

import pencilgames as pg
from pencilgames.records import Record

SERVICE = Path(__file__).parents[2] / "docs/examples/service.py"
# The same service, with an opponent that thinks until it is stopped.
PATIENT = """
from pathlib import Path
from pencilgames import bots
from service import app

def thinks_for_ever(game, state, rng):
    move = bots.MCTSBot(seconds=1000)(game, state, rng)
    Path("stopped").touch()
    return move

bots.opponent = lambda level, game: thinks_for_ever
"""


@contextlib.contextmanager
def serving(folder, module="service"):
    shutil.copy(SERVICE, folder)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-m", "uvicorn", f"{module}:app"]
        command += ["--fd", str(listener.fileno())]
        server = subprocess.Popen(command, cwd=folder, pass_fds=[listener.fileno()])
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.kill()
            server.wait()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("service")) as client:
        yield client


def start(client, **wanted):
    view = client.post("/games", json=wanted).raise_for_status().json()
    return f"/games/{view['id']}", view


@pytest.mark.parametrize("game", ["pigpen", "ox-layers", "tictactoe", "connect-four"])
@pytest.mark.parametrize("you", "XO")
def test_a_whole_game_and_an_undo(client, game, you):
    path, view = start(client, game=game, level="easy", you=you)
    while not view["outcome"]:
        before = view
        view = client.post(
            f"{path}/moves", json={"text": view["moves"][0], "ply": view["ply"]}
        ).json()
    assert view["board"]["last_move"] == view["record"]["moves"][-1]
    assert client.get(f"{path}/hint").status_code == 422
    assert client.post(f"{path}/undo").json() == before
    assert client.get(f"{path}/hint").json()["move"] in before["moves"]
    assert client.get(f"{path}/board.svg?dark=1").text.startswith("<svg")


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_every_level(client, level):
    _, view = start(client, game="tictactoe", level=level, you="O")
    assert len(view["record"]["moves"]) == 1


def test_a_bad_request_gets_the_reason(client):
    path, _ = start(client, game="ox-layers")
    for text, reason in (("M5", "unreadable"), ("hello", "unreadable")):
        answer = client.post(f"{path}/moves", json={"text": text, "ply": 0})
        assert (answer.status_code, answer.json()["reason"]) == (422, reason)
    path, _ = start(client, game="pigpen")
    assert (
        client.post(f"{path}/moves", json={"text": "aaaa", "ply": 0}).json()["reason"]
        == "not-a-word"
    )
    assert client.post(f"{path}/undo").status_code == 422
    assert client.get("/games/nothing").status_code == 404
    for wrong in {"game": "os:system"}, {"game": "pigpen", "level": "best"}:
        assert client.post("/games", json=wrong).status_code == 422


def test_a_game_outlasts_the_server(tmp_path):
    with serving(tmp_path) as client:
        path, _ = start(
            client, game="pigpen", options={"lexicon": "common"}, level="easy"
        )
        view = client.post(f"{path}/moves", json={"text": "1. beige", "ply": 0}).json()
    with serving(tmp_path) as client:
        assert client.get(path).json() == view


def test_the_bot_stops_thinking_when_the_client_goes(tmp_path):
    (tmp_path / "patient.py").write_text(PATIENT)
    with serving(tmp_path, "patient") as client:
        path, view = start(client, game="pigpen")
        with pytest.raises(httpx.ReadTimeout):
            client.post(f"{path}/moves", json={"text": "bi", "ply": 0}, timeout=1)
        for _ in range(600):
            if (tmp_path / "stopped").exists():
                break
            time.sleep(0.1)
        assert (tmp_path / "stopped").exists()
        assert client.get(path).json() == view


@pytest.mark.parametrize("route", ["moves", "undo"])
def test_a_retried_request_is_not_applied_twice(client, route):
    path, view = start(client, game="ox-layers", level="easy")
    view = client.post(f"{path}/moves", json={"text": "T1", "ply": 0}).json()
    body = {"text": view["moves"][0], "ply": view["ply"]}
    once = client.post(f"{path}/{route}", json=body).raise_for_status().json()
    assert client.post(f"{path}/{route}", json=body).status_code == 409
    assert client.get(path).json() == once


def test_a_game_in_other_json_is_played_and_a_lock_stalls_no_other_request(tmp_path):
    tags = {"level": "easy", "you": "X"}
    text = json.dumps(Record(pg.TicTacToe(), tags=tags).to_dict(), indent=2)
    database = sqlite3.connect(tmp_path / "games.sqlite", isolation_level=None)
    database.execute("CREATE TABLE games (id TEXT PRIMARY KEY, record)")
    database.execute("INSERT INTO games VALUES ('a', ?)", [text])
    with serving(tmp_path) as client, ThreadPoolExecutor(1) as other:
        assert client.get("/games/a").json()["ply"] == 0
        database.execute("BEGIN EXCLUSIVE")
        move = other.submit(client.post, "/games/a/moves", json={"text": "5", "ply": 0})
        for _ in range(20):
            client.get("/openapi.json").raise_for_status()
        assert not move.done()
        database.close()
        assert move.result().json()["ply"] == 2
