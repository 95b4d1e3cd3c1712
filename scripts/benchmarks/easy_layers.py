"""O-X Layers for easyAI, as fast as we can fairly make it.

It has bit sets, tests only the lines through the last move, and undoes moves, so that
easyAI never copies it.
"""

from easyAI import TwoPlayerGame

from pencilgames.lines import winning_lines

LINES = winning_lines((3, 3, 3), 3, exclude=[13])
THROUGH = [
    [sum(1 << c for c in line) for line in LINES if cell in line] for cell in range(27)
]
CELLS = [cell for cell in range(27) if cell != 13]
LAYERS = [[cell for cell in CELLS if cell // 9 == layer] for layer in range(3)]


class EasyLayers(TwoPlayerGame):
    def __init__(self):
        self.current_player = 1
        self.marks = [0, 0, 0]
        self.sent_to = [None]
        self.won = False

    def possible_moves(self):
        taken, layer = self.marks[1] | self.marks[2], self.sent_to[-1]
        cells = CELLS if layer is None else LAYERS[layer]
        free = [cell for cell in cells if not taken >> cell & 1]
        return free or [cell for cell in CELLS if not taken >> cell & 1]

    def make_move(self, cell):
        marks = self.marks[self.current_player] | 1 << cell
        self.marks[self.current_player] = marks
        self.sent_to.append(cell % 9 // 3)
        for line in THROUGH[cell]:
            if marks & line == line:
                self.won = True

    def unmake_move(self, cell):
        self.marks[self.current_player] ^= 1 << cell
        self.sent_to.pop()
        self.won = False

    def is_over(self):
        return self.won

    def scoring(self):
        return -100 if self.won else 0

    def ttentry(self):
        return self.marks[1], self.marks[2], self.sent_to[-1]
