"""A web service in which a person plays any game against any level.

Run it with `uvicorn service:app`. It keeps its games in games.sqlite.
"""

import asyncio
import contextlib
import secrets
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, TypeVar

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

import pencilgames as pg
from pencilgames import bots, drawing
from pencilgames.records import Record

T = TypeVar("T")
Session = Record[Any]
CHANGED = "the game has changed, so load it again"
app = FastAPI(title="pencilgames")
# Bots queue for their own few threads, so that other requests never wait behind them.
thinkers = ThreadPoolExecutor(2)


class NewGame(BaseModel):
    game: str = Field(examples=["pigpen"])
    options: dict[str, Any] = Field(default={}, examples=[{"lexicon": "common"}])
    level: str = "medium"
    you: pg.Player = pg.Player.X


class Turn(BaseModel):
    ply: int = Field(description="How many moves the client has seen", examples=[0])


class Move(Turn):
    text: str = Field(examples=["beige"])


def query(sql: str, *values: object) -> list[Any]:
    """This can wait for a lock, so it is never called on the event loop."""
    with contextlib.closing(sqlite3.connect("games.sqlite")) as database, database:
        return database.execute(sql, values).fetchall()


def load(game_id: str, turn: Turn | None = None) -> tuple[Session, int]:
    """Return a game and its version. A request for another ply is stale or a retry."""
    for text, version in query(
        "SELECT record, version FROM games WHERE id = ?", game_id
    ):
        record = Record.from_json(text)
        if turn and turn.ply != len(record.moves):
            raise HTTPException(409, CHANGED)
        return record, version
    raise HTTPException(404, "there is no such game")


def replace(game_id: str, version: int, record: Session) -> None:
    """Save a change, unless another request has changed the game meanwhile."""
    sql = """UPDATE games SET record = ?, version = ?
             WHERE id = ? AND version = ? RETURNING id"""
    if not query(sql, record.to_json(), version + 1, game_id, version):
        raise HTTPException(409, CHANGED)


query("CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, record)")
if ("version",) not in query("SELECT name FROM pragma_table_info('games')"):
    query("ALTER TABLE games ADD COLUMN version NOT NULL DEFAULT 0")


def view(game_id: str, record: Session) -> dict[str, Any]:
    outcome = record.outcome
    return {
        "id": game_id,
        "ply": len(record.moves),
        "record": record.to_dict(),
        "board": record.diagram().to_dict(),
        "moves": [] if outcome else bots.moves_to_offer(record.game, record.state),
        "outcome": outcome.to_dict() if outcome else None,
    }


def with_replies(record: Session) -> Session:
    """Let the bot play until it is the person's turn. Turns need not alternate."""
    game = record.game
    bot = bots.opponent(record.tags["level"], game)
    while (
        not record.outcome and game.current_player(record.state) != record.tags["you"]
    ):
        record = record.apply_move(bot(game, record.state, Random()))
    return record


async def think(request: Request, work: Callable[[], T]) -> T:
    """Run a bot in a thread, and stop it if the client goes away."""
    stop = threading.Event()

    def under_a_clock() -> T:
        with bots.clock(stop=stop):
            return work()

    thinking = asyncio.wrap_future(thinkers.submit(under_a_clock))
    try:
        while not thinking.done():
            if await request.is_disconnected():
                # The hurried move is not saved, so the client can simply ask again.
                raise HTTPException(499, "the client has gone")
            await asyncio.wait([thinking], timeout=0.05)
        return thinking.result()
    finally:
        stop.set()


@app.exception_handler(pg.PencilGamesError)
def explain(request: Request, error: pg.PencilGamesError) -> JSONResponse:
    reason = "unreadable" if isinstance(error, pg.NotationError) else "bad-request"
    reason = error.reason if isinstance(error, pg.IllegalMoveError) else reason
    return JSONResponse({"detail": str(error), "reason": reason}, 422)


@app.post("/games", status_code=201)
async def start_game(wanted: NewGame, request: Request) -> dict[str, Any]:
    game = pg.make_game(wanted.game, **wanted.options)
    players = ("You", wanted.level) if wanted.you == "X" else (wanted.level, "You")
    empty = Record(
        game, players=players, tags={"level": wanted.level, "you": wanted.you}
    )
    record = await think(request, lambda: with_replies(empty))
    game_id = secrets.token_urlsafe(12)
    sql = "INSERT INTO games (id, record) VALUES (?, ?)"
    await asyncio.to_thread(query, sql, game_id, record.to_json())
    return view(game_id, record)


@app.get("/games/{game_id}")
def show_game(game_id: str) -> dict[str, Any]:
    return view(game_id, load(game_id)[0])


@app.get("/games/{game_id}/board.svg")
def draw_board(game_id: str, dark: bool = False) -> Response:
    svg = load(game_id)[0].to_svg(theme=drawing.DARK if dark else drawing.LIGHT)
    return Response(svg, media_type="image/svg+xml")


@app.post("/games/{game_id}/moves")
async def play_move(game_id: str, move: Move, request: Request) -> dict[str, Any]:
    before, version = await asyncio.to_thread(load, game_id, move)
    played = before.apply_text(move.text)
    after = await think(request, lambda: with_replies(played))
    await asyncio.to_thread(replace, game_id, version, after)
    return view(game_id, after)


@app.post("/games/{game_id}/undo")
def undo_move(game_id: str, turn: Turn | None = None) -> dict[str, Any]:
    before, version = load(game_id, turn)
    after = before.undo(player=before.tags["you"])
    replace(game_id, version, after)
    return view(game_id, after)


@app.get("/games/{game_id}/hint")
async def give_hint(game_id: str, request: Request) -> dict[str, str]:
    record, _ = await asyncio.to_thread(load, game_id)
    return {"move": await think(request, lambda: bots.hint(record.game, record.state))}
