"""Explaining why records fail, by playing them again as a student's program might have."""

from collections.abc import Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from littlegames.mindreader.card_set import CLASSIC
from littlegames.mindreader.cards import find_card

from .card_names import Names, names_drawn, possible_names
from .mindreader_game import MindReadingGame
from .recorded import Fault, RecordedGame
from .variations import Variation, Variations

MOST_NAMINGS_TRIED = 48


class Diagnosis(NamedTuple):
    """What a set of records shows about the program that wrote them."""

    readings: Variations = ()  # where it reads the assignment differently, but fairly
    suspects: tuple[str, ...] = ()  # each mistake under which every record passes
    explains_all: bool = False
    names: Names | None = None  # the student's names for the cards, if they had to be worked out
    names_unknown: bool = False  # The cards have other names, which could not be worked out.


def diagnose(games: Sequence[RecordedGame]) -> Diagnosis:
    """Explain records of one game, some of which fail under our rules.

    If their cards' names have to be worked out, the games are left using those names.
    """
    unnamed = [
        game
        for game in games
        if isinstance(game, MindReadingGame) and game.rules.cards == CLASSIC and not game.names
    ]
    if all(map(find_card, names_drawn([game.record for game in unnamed]))):
        return _explain(games)
    if names := _likeliest_names(unnamed):
        _use(names, unnamed)
        # Names are believed only if they explain every record. Wrong ones would blame the
        # student for faults that are ours.
        if (diagnosis := _explain(games)).explains_all:
            return diagnosis._replace(names=names)
        _use({}, unnamed)
    return Diagnosis(names_unknown=True)


def _likeliest_names(games: Sequence[MindReadingGame]) -> Names | None:
    """The names under which the records go furthest."""

    def progress_under(names: Names) -> float:
        _use(names, games)
        return sum(min(_good_turns(game), game.rules.max_turns) for game in games)

    possible = possible_names([game.record for game in games], games[0].rules)
    return max(islice(possible, MOST_NAMINGS_TRIED), key=progress_under, default=None)


def _use(names: Names, games: Sequence[MindReadingGame]) -> None:
    for game in games:
        game.use_names(names)


def _explain(games: Sequence[RecordedGame]) -> Diagnosis:
    trial = _Trial(games)
    if (readings := trial.fewest_readings_with()) is not None:
        return Diagnosis(readings, explains_all=True)
    for last_resort in (False, True):
        mistakes = [each for each in games[0].mistakes if each.last_resort == last_resort]
        tried = {each: trial.fewest_readings_with(each) for each in mistakes}
        if fitting := {each: needs for each, needs in tried.items() if needs is not None}:
            shared = [r for r in games[0].readings if all(r in each for each in fitting.values())]
            sentences = dict.fromkeys(each.sentence for each in fitting)
            return Diagnosis(tuple(shared), tuple(sentences), explains_all=True)
    return Diagnosis(_readings_that_help(games))


class _Trial:
    """Tries variations on all the records, and gives up on each at its first failure."""

    def __init__(self, games: Sequence[RecordedGame]) -> None:
        # The records that go wrong soonest are the quickest to try, so they come first.
        self._games = sorted(games, key=_good_turns)

    def fewest_readings_with(self, *mistake: Variation) -> Variations | None:
        """The readings under which every record passes with this mistake, or None if none do.

        A reading is added only if it changes the fault in hand, which spares most combinations.
        """
        fair = self._games[0].readings
        waiting: list[Variations] = [()]
        for readings in waiting:  # This list grows as we go, with the shorter sets first.
            if (failure := self._first_failure((*mistake, *readings))) is None:
                return readings
            game, fault = failure
            for added in fair:
                more = tuple(each for each in fair if each in readings or each is added)
                if more not in waiting and game.fault((*mistake, *more)) != fault:
                    waiting.append(more)
        return None

    def _first_failure(self, variations: Variations) -> tuple[RecordedGame, Fault] | None:
        for place, game in enumerate(self._games):
            if fault := game.fault(variations):
                # A record that rules one idea out is likely to rule out the next.
                self._games.insert(0, self._games.pop(place))
                return game, fault
        return None


def _readings_that_help(games: Sequence[RecordedGame]) -> Variations:
    """Take each reading under which some record goes further, and none goes less far.

    Then a program with an unusual mistake is shown that mistake, and not its fair readings.
    """

    taken: Variations = ()
    best = [_good_turns(game) for game in games]
    while True:
        for reading in (each for each in games[0].readings if each not in taken):
            reached = [_good_turns(game, (*taken, reading)) for game in games]
            if reached != best and all(new >= old for new, old in zip(reached, best, strict=True)):
                taken, best = (*taken, reading), reached
                break
        else:
            return taken


def _good_turns(game: RecordedGame, variations: Variations = ()) -> float:
    """How far a record goes before its first fault."""
    fault = game.fault(variations)
    return fault.good_turns if fault else inf
