"""Just enough English to see that two clues use the same words."""

import re

from pencilgames._core.user_input import plain_characters

_SMALL_WORDS = """
    a an the of to in on at as for or and with by from it its s t is that this one ones
    e g eg perhaps maybe say kind sort type something someone some you your may might
    can could what who where when which has have they their be are
"""
_IRREGULAR_VERBS = """
    ate:eat beat:beat became:become began:begin bent:bend blew:blow bore:bear
    bound:bind broke:break brought:bring built:build came:come caught:catch
    chose:choose crept:creep did:do drew:draw drove:drive dug:dig dwelt:dwell fed:feed
    fell:fall felt:feel flew:fly fought:fight found:find gave:give got:get grew:grow
    had:have held:hold hid:hide hung:hang kept:keep laid:lay led:lead lent:lend
    lost:lose made:make met:meet paid:pay ran:run rode:ride rose:rise said:say
    sang:sing sank:sink sat:sit shook:shake sought:seek sped:speed spoke:speak
    spun:spin stood:stand struck:strike stuck:stick taught:teach threw:throw told:tell
    took:take was:be went:go were:be withdrew:withdraw withstood:withstand won:win
    wore:wear wrote:write
"""
_IGNORED = frozenset(_SMALL_WORDS.split())
_PRESENT = dict(pair.split(":") for pair in _IRREGULAR_VERBS.split())
# The first rule that fits is used. Each leaves at least three letters.
_ENDINGS = [
    (re.compile(f"(?<=...){ending}$"), replacement)
    for ending, replacement in (
        ("(ies|ied|ily|iness)", "y"),
        ("(ingly|edly|ings|ing|ers|er|(?<!e)ed|ness|ments?|ly|ful|(?<![su])s)", ""),
    )
]
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("(?<=...)our$", "or"),
        ("(?<=...)iz(?=e?$)", "is"),
        ("(?<=...)(e|ion)$", ""),
        (r"(?<=..)(.)\1$", r"\1"),
    )
]


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain_characters(text).lower())


def stems_in(text: str) -> frozenset[str]:
    """The words that carry a text's meaning, without their endings."""
    words = words_in(text)
    telling = [word for word in words if word not in _IGNORED]
    return frozenset(map(_stem, telling or words))


def _stem(word: str) -> str:
    word = _PRESENT.get(word, word)
    for ending, replacement in _ENDINGS:
        word, was_found = ending.subn(replacement, word)
        if was_found:
            break
    for pattern, replacement in _SPELLINGS:
        word = pattern.sub(replacement, word)
    return word


def is_past(clue: str) -> bool:
    """Whether a clue starts with a verb in the past tense, as in "Gently scolded"."""
    words = [word for word in words_in(clue) if not word.endswith("ly")]
    first = words[0] if words else ""
    return first in _PRESENT or bool(re.fullmatch(r".+[^e]ed|agreed|freed", first))
