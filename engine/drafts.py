"""Guesses how a reply goes on, from where its last tokens stood before. The model checks a guess, so none can harm."""

from prompts import Tokens

LONGEST_MATCH = 64
# After m tokens that repeat earlier ones, the next one does too with a probability of about m / (m + DOUBT).
DOUBT = 2


def draft(text: Tokens, least_chance: float) -> Tokens:
    """As many tokens as are all right with at least this chance."""
    matched, end = _longest_repeat(text)
    tokens: Tokens = []
    chance = matched / (matched + DOUBT)
    while chance > least_chance and len(tokens) < LONGEST_MATCH:
        # A loop may be shorter than the guess.
        tokens.append(text[end + len(tokens) % (len(text) - end)])
        chance *= (matched + len(tokens)) / (matched + len(tokens) + DOUBT)
    return tokens


def _longest_repeat(text: Tokens) -> tuple[int, int]:
    """The length of the longest ending that stands earlier too, and where it last ended."""
    best = (0, 0)
    for end in [at + 1 for at, token in enumerate(text[:-1]) if token == text[-1]][-LONGEST_MATCH:]:
        length = 1
        while length < min(end, LONGEST_MATCH) and text[end - 1 - length] == text[-1 - length]:
            length += 1
        best = max(best, (length, end))
    return best
