"""The cube's geometry. Cells T1 to B9 are bits 0 to 26, nine to a layer."""

from pencilgames._grids.tables import FULL, bits_of
from pencilgames.lines import winning_lines

LAYERS = ("T", "M", "B")
NAMES = tuple(f"{layer}{number}" for layer in LAYERS for number in range(1, 10))
CENTRE = NAMES.index("M5")
INDEX = {name: cell for cell, name in enumerate(NAMES) if cell != CENTRE}

CUBE = bits_of(INDEX.values())
LAYER_BITS = {layer: CUBE & FULL << 9 * n for n, layer in enumerate(LAYERS)}
# The layer to which each cell's row sends the opponent.
SENDS_TO = tuple(LAYERS[cell % 9 // 3] for cell in range(27))

LINES = winning_lines((3, 3, 3), 3, exclude=[CENTRE])
# Where each cell goes under each symmetry. The rows can only be flipped together with
# the layers, because a row names the layer that it sends to.
SYMMETRIES = [
    [9 * layer + 3 * row + column for layer in down for row in down for column in along]
    for down in ((0, 1, 2), (2, 1, 0))
    for along in ((0, 1, 2), (2, 1, 0))
]
