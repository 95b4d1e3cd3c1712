"""Random games and tree walks through each library's public API."""

import random
from functools import partial

import numpy as np
import pyspiel
from easyAI.games import TicTacToe as EasyTicTacToe
from pettingzoo.classic.tictactoe import tictactoe as zoo_tictactoe

import pencilgames as pg
from scripts.benchmarks.timing import rates_row, times_row

# Unseeded, so that every round plays games that no cache has seen.
choice = random.Random().choice
SPIEL = pyspiel.load_game("tic_tac_toe")
ULTIMATE = pyspiel.load_game("ultimate_tic_tac_toe")


def our_plies(game, games):
    plies = 0
    for _ in range(games):
        state = game.initial_state()
        while moves := game.legal_moves(state):
            state = game.apply_move(state, choice(moves))
            plies += 1
    return plies


def our_plies_listing_moves(game, games):
    plies = 0
    for _ in range(games):
        state = game.initial_state()
        while moves := list(game.legal_moves(state)):
            state = game.apply_move(state, choice(moves))
            plies += 1
    return plies


def spiel_plies(games=5000, game=SPIEL):
    plies = 0
    for _ in range(games):
        state = game.new_initial_state()
        while moves := state.legal_actions():
            state.apply_action(choice(moves))
            plies += 1
    return plies


def zoo_plies(environment, games=100):
    plies = 0
    for _ in range(games):
        environment.reset()
        for _ in environment.agent_iter():
            seen, _, is_over, _, _ = environment.last()
            if is_over:
                break
            environment.step(choice(np.flatnonzero(seen["action_mask"])))
            plies += 1
    return plies


def easy_plies(games=500):
    plies = 0
    for _ in range(games):
        game = EasyTicTacToe([None, None])
        while not game.is_over():
            game.play_move(choice(game.possible_moves()))
            plies += 1
    return plies


def our_walk(game, state):
    nodes = 1
    for move in game.legal_moves(state):
        nodes += our_walk(game, game.apply_move(state, move))
    return nodes


def spiel_walk(state):
    nodes = 1
    for action in state.legal_actions():
        nodes += spiel_walk(state.child(action))
    return nodes


def rows():
    game = pg.TicTacToe()
    tictactoe = partial(our_plies, game, 5000)
    for name, ours in (
        ("Tic-tac-toe", tictactoe),
        ("O-X Layers", partial(our_plies, pg.OXLayers(), 2000)),
        ("Pigpen", partial(our_plies, pg.Pigpen(), 300)),
        ("Pigpen, listing", partial(our_plies_listing_moves, pg.Pigpen(), 300)),
    ):
        yield rates_row(f"{name} v OpenSpiel C++", "plies", ours, spiel_plies, 101)
    sides = partial(our_plies, pg.Pigpen(), 300), partial(spiel_plies, 300, ULTIMATE)
    yield rates_row("Pigpen v OpenSpiel's Ultimate", "plies", *sides, 31)
    yield times_row("The time of their games v ours", *reversed(sides), 31)
    walks = (
        partial(our_walk, game, game.initial_state()),
        partial(spiel_walk, SPIEL.new_initial_state()),
    )
    assert [walk() for walk in walks] == [549_946] * 2
    yield rates_row("Tree walk v OpenSpiel C++", "nodes", *walks, 9)
    zoo = partial(zoo_plies, zoo_tictactoe.env())
    yield rates_row("Tic-tac-toe v PettingZoo", "plies", tictactoe, zoo, 11)
    yield rates_row("Tic-tac-toe v easyAI", "plies", tictactoe, easy_plies, 11)
