"""Which Pigpen lexicon people know, and which word is never suggested to them."""

from pencilgames._core.word_customs import WordCustoms
from pencilgames.pigpen._lexicon import BUNDLED, read_lexicon

FAMILIAR_LEXICON = "common"
CUSTOMS = WordCustoms(
    # A hebe is a shrub, but the word is also a slur. It stays in the standard lexicon,
    # which never changes.
    avoided=frozenset({"HEBE"}),
    familiar=FAMILIAR_LEXICON,
    bundled=BUNDLED,
    read_vocabulary=lambda name, encoding: read_lexicon(name, encoding=encoding),
)
