"""One player's way up the ladder: a plain JSON value, and the steps from one value to the next.

A climb holds the rivals' secrets, so a screen is shown only `summary.summary_of` it. No step
changes the value that it is given. One that is not allowed raises `ValueError`, saying why.
"""

from typing import Literal

from pydantic import NonNegativeInt, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from littlegames.bots.rivals.roster import RIVALS, RUNGS, Rung
from littlegames.bots.rivals.tells import TELLS
from littlegames.mindreader.card_set import CLASSIC
from littlegames.records import Record
from littlegames.records.mindreader import views_in
from littlegames.support.seeds import stream

from .evidence import GUESSES, Call, calls_of, wrong_guesses

PLAYER, RIVAL = 0, 1  # seats
Result = Literal["won", "lost", "drawn"]
RESULTS: dict[int | None, Result] = {PLAYER: "won", RIVAL: "lost", None: "drawn"}  # by winner
TUTORIAL = RUNGS[0]
RUNG_OF = {rung.id: rung for rung in RUNGS}


class Ending(TypedDict):
    """The latest game, from its end until the next one starts."""

    rival: str
    result: Result
    first_win: bool
    calls: list[Call]  # the turns on which the tell applied
    guesses: list[str]  # the tells on offer; none if the tell was known, or showed too little
    was_secret: bool  # The player did not know the tell during the game.
    waiting: bool  # for the player to guess or to pass
    guessed: str | None


class Climb(TypedDict):
    version: Literal[1]
    seed: int
    number: int  # 1 for a player's first climb
    games: NonNegativeInt  # how many have been started
    beaten: list[str]
    skipped: bool  # whether the tutorial was skipped
    stars: list[str]  # the rivals whose tell has been guessed
    deck: str  # the player's
    tells: dict[str, str]  # by rival
    known: list[str]  # the rivals whose present tell has been shown
    playing: str | None  # the rival of the game in play
    ending: Ending | None


def new_climb(seed: int, earlier: Climb | None = None) -> Climb:
    """After an `earlier` climb, every rival has another tell than it had. Keep the seed secret."""
    old_tells = earlier["tells"] if earlier else {}
    return Climb(
        version=1,
        seed=seed,
        number=earlier["number"] + 1 if earlier else 1,
        games=0,
        beaten=[],
        skipped=False,
        stars=[],
        deck=CLASSIC,
        tells={rival: _draw_tell(seed, 0, rival, old_tells.get(rival)) for rival in RIVALS},
        known=[TUTORIAL.id],
        playing=None,
        ending=None,
    )


def read_climb(text: str | bytes) -> Climb:
    """A climb from its stored JSON. Raises `ValueError` if that is damaged."""
    problem = "the ladder's progress is damaged, or a newer littlegames wrote it"
    try:
        climb = TypeAdapter(Climb).validate_json(text, strict=True)
    except ValidationError:
        raise ValueError(problem) from None
    if not _makes_sense(climb):
        raise ValueError(problem)
    return climb


def next_rung(climb: Climb) -> Rung | None:
    """The lowest rung still to beat, or None at the top."""
    passed = [*climb["beaten"], TUTORIAL.id] if climb["skipped"] else climb["beaten"]
    return next((rung for rung in RUNGS if rung.id not in passed), None)


def open_rungs(climb: Climb) -> tuple[Rung, ...]:
    """The next rung, and all below it."""
    return RUNGS[: RUNGS.index(next_rung(climb) or RUNGS[-1]) + 1]


def decks(climb: Climb) -> list[str]:
    """The decks that the player may take: the classic one, and each beaten rival's."""
    won = [rung.deck for rung in RUNGS if rung.id in climb["beaten"]]
    return list(dict.fromkeys([CLASSIC, *won]))


def choose_deck(climb: Climb, deck: str) -> Climb:
    _check_no_game(climb)
    if deck not in decks(climb):
        raise ValueError(f"you have not won that deck; you have {', '.join(decks(climb))}")
    return {**climb, "deck": deck}


def skip_tutorial(climb: Climb) -> Climb:
    """A tutorial game in play is abandoned."""
    if next_rung(climb) != TUTORIAL:
        return climb
    return {**climb, "skipped": True, "playing": None, "ending": None}


def start_game(climb: Climb, rival: str | None = None) -> Climb:
    """Start a game against the next rival, or one below it.

    A beaten rival whose tell is known draws another.
    """
    _check_no_game(climb)
    rivals = [rung.id for rung in open_rungs(climb)]
    rival = rival or rivals[-1]
    if rival not in rivals:
        raise ValueError(f"you have not reached that rival; you may play {', '.join(rivals)}")
    climb = pass_guess(climb)
    climb = {**climb, "games": climb["games"] + 1, "playing": rival, "ending": None}
    if rival in climb["beaten"] and rival in climb["known"] and rival != TUTORIAL.id:
        tell = _draw_tell(climb["seed"], climb["games"], rival, climb["tells"][rival])
        climb["tells"] = {**climb["tells"], rival: tell}
        climb["known"] = [each for each in climb["known"] if each != rival]
    return climb


def abandon_game(climb: Climb) -> Climb:
    """Drop the game in play, if there is one. Nothing is won, lost or shown."""
    return {**climb, "playing": None}


def finish_game(climb: Climb, record: Record) -> Climb:
    """Take in the finished record of the game in play."""
    rival, views = climb["playing"], views_in(record)[RIVAL]
    if rival is None or not views[-1].result:
        raise ValueError("no game of the ladder has just ended")
    winner, tell = record["result"]["winner"], climb["tells"].get(rival)
    is_secret = tell is not None and rival not in climb["known"]
    guesses = []
    if tell and is_secret and (wrong := wrong_guesses(tell, _decoys(climb, rival), views)):
        guesses = sorted([tell, *wrong], key=list(TELLS).index)
    ending = Ending(
        rival=rival,
        result=RESULTS[winner],
        first_win=winner == PLAYER and rival not in climb["beaten"],
        calls=calls_of(tell, views) if tell else [],
        guesses=guesses,
        was_secret=is_secret,
        waiting=True,
        guessed=None,
    )
    beaten = _with(climb["beaten"], rival, only_if=winner == PLAYER)
    climb = {**climb, "beaten": beaten, "playing": None, "ending": ending}
    return climb if guesses else pass_guess(climb)


def guess(climb: Climb, choice: int) -> Climb:
    """Guess the tell at this index of those on offer. Right or wrong, the tell is then known."""
    ending = climb["ending"]
    if not (ending and ending["waiting"]):
        raise ValueError("there is no tell to guess now")
    if not 0 <= choice < len(ending["guesses"]):
        raise ValueError("that guess is not on offer")
    rival, guessed = ending["rival"], ending["guesses"][choice]
    return {
        **climb,
        "stars": _with(climb["stars"], rival, only_if=guessed == climb["tells"][rival]),
        "known": _with(climb["known"], rival),
        "ending": {**ending, "waiting": False, "guessed": guessed},
    }


def pass_guess(climb: Climb) -> Climb:
    """Make no guess. The tell is shown after a win, and otherwise stays secret."""
    ending = climb["ending"]
    if not (ending and ending["waiting"]):
        return climb
    is_shown = ending["was_secret"] and ending["result"] == "won"
    known = _with(climb["known"], ending["rival"], only_if=is_shown)
    return {**climb, "known": known, "ending": {**ending, "waiting": False}}


def _makes_sense(climb: Climb) -> bool:
    """Whether every rival, tell and deck that a climb names is one that it could have."""
    ending = climb["ending"]
    return (
        {*climb["beaten"], climb["playing"] or TUTORIAL.id} <= RUNG_OF.keys()
        and {*climb["stars"], *climb["known"]} <= RIVALS.keys()
        and climb["tells"].keys() == RIVALS.keys()
        and set(climb["tells"].values()) <= TELLS.keys()
        and climb["deck"] in decks(climb)
        and (ending is None or _ending_makes_sense(ending))
    )


def _ending_makes_sense(ending: Ending) -> bool:
    guesses = ending["guesses"]
    needs_a_tell = ending["was_secret"] or bool(guesses)
    return (
        ending["rival"] in (RIVALS if needs_a_tell else RUNG_OF)
        and set(guesses) <= TELLS.keys()
        and ending["guessed"] in (None, *guesses)
        and (len(guesses) == GUESSES or not ending["waiting"])
    )


def _check_no_game(climb: Climb) -> None:
    if climb["playing"]:
        raise ValueError(f"your game with {RUNG_OF[climb['playing']].name} is not over")


def _with(rivals: list[str], rival: str, *, only_if: bool = True) -> list[str]:
    """The list with this rival in it once, or as it was if `only_if` is false."""
    return [*rivals, rival] if only_if and rival not in rivals else rivals


def _draw_tell(seed: int, game: int, rival: str, last: str | None) -> str:
    others = [tell for tell in RIVALS[rival].tells if tell != last]
    return stream(seed, "tell", rival, game).choice(others)


def _decoys(climb: Climb, rival: str) -> list[str]:
    """Every tell, in the order in which to try them as wrong guesses.

    Those that this rival might have come first, so that the right one does not stand out by its
    kind. The order is the same after each game, or the right one would often be the only guess
    that two offers share.
    """
    shuffled = stream(climb["seed"], "decoys", rival).sample(list(TELLS), len(TELLS))
    return sorted(shuffled, key=lambda tell: tell not in RIVALS[rival].tells)
