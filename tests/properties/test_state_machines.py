"""Each game is played beside its slow model, with mistakes, undoing and saving."""

import pickle

import pytest
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
)

import pencilgames as pg
from pencilgames.records import Record
from tests.properties.plays import Play
from tests.properties.strategies import (
    cut_short,
    move_numbers,
    numbered_move,
    ox_plays,
    ox_plays_past_a_full_layer,
    pigpen_plays,
    tictactoe_plays,
)
from tests.support.models import RefusedError, assert_agrees, model_after

NEVER_LEGAL = ["", "0", "10", "M5", "T0", "A", "ZOO"]


class GameMachine(RuleBasedStateMachine):
    """A record, and the moves that the model says it should hold.

    It starts part of the way through a game, so that a few steps can reach the end.
    """

    def start_from(self, play):
        self.game, self.record = play.game, Record(play.game, play.moves)
        self.set_moves(play.moves)

    def set_moves(self, moves):
        self.moves, self.model = moves, model_after(self.game, moves)
        self.legal = self.model.legal_moves()
        note(f"# {Play(self.game, moves)}")

    @precondition(lambda self: self.legal)
    @rule(number=move_numbers, spell=st.sampled_from([str.upper, str.lower]))
    def play_a_legal_move(self, number, spell):
        move = numbered_move(number, self.game, self.legal)
        self.set_moves((*self.moves, move))
        self.record = self.record.apply_move(spell(move))

    @rule(number=move_numbers)
    def try_an_illegal_move(self, number):
        illegal = sorted(set(self.game.all_moves()) - set(self.legal))
        move = numbered_move(number, self.game, illegal + NEVER_LEGAL)
        note(f"# {move!r} should be refused")
        with pytest.raises(RefusedError):
            self.model.play(move)
        with pytest.raises(pg.IllegalMoveError) as caught:
            self.record.apply_move(move)
        assert (caught.value.reason == "game-over") == (not self.legal)

    @rule()
    def undo(self):
        if self.moves:
            self.set_moves(self.moves[:-1])
            self.record = self.record.undo()
        else:
            with pytest.raises(pg.ArgumentError):
                self.record.undo()

    @rule()
    def write_the_position_and_read_it_back(self):
        state = self.game.parse_state(self.game.format_state(self.record.state))
        assert state == self.record.state
        assert list(self.game.legal_moves(state)) == self.legal

    @rule()
    def go_on_from_json(self):
        self.go_on_from(Record.from_json(self.record.to_json()))

    @rule()
    def go_on_from_a_pickle(self):
        self.go_on_from(pickle.loads(pickle.dumps(self.record)))

    def go_on_from(self, copy):
        assert copy == self.record
        self.record = copy

    @invariant()
    def the_record_agrees_with_the_model(self):
        assert self.record.moves == self.moves
        assert_agrees(self.game, self.record.state, self.model, self.legal)


class PigpenMachine(GameMachine):
    @initialize(play=cut_short(pigpen_plays()))
    def start(self, play):
        self.start_from(play)

    @invariant()
    def the_scores_agree_with_the_model(self):
        expected = self.model.scores(self.game.scoring)
        assert pg.pigpen.scores(self.record.state) == expected


class OXLayersMachine(GameMachine):
    @initialize(play=cut_short(ox_plays() | ox_plays_past_a_full_layer()))
    def start(self, play):
        self.start_from(play)


class TicTacToeMachine(GameMachine):
    @initialize(play=cut_short(tictactoe_plays()))
    def start(self, play):
        self.start_from(play)


TestPigpenPlaysAsItsModelDoes = PigpenMachine.TestCase
TestOXLayersPlaysAsItsModelDoes = OXLayersMachine.TestCase
TestTicTacToePlaysAsItsModelDoes = TicTacToeMachine.TestCase
