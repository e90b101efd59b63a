"""`littlegames mindreader`: seats the players, and passes in bots, recording and history."""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack, closing, nullcontext
from random import Random

from littlegames.bots.levels import BUILT_IN, DEFAULT_LEVEL, HUMAN, LEVELS
from littlegames.bots.players import seat_kind
from littlegames.bots.plugins.loading import short_name
from littlegames.console.screen import Screen, aside
from littlegames.console.sitting import Console
from littlegames.history.autosave import Autosave
from littlegames.history.opponent import RememberingPsychic
from littlegames.history.saved import SavedGames
from littlegames.mindreader import Bot, Game, Player, RandomChance, Rules
from littlegames.records import Record, read_record
from littlegames.records.mindreader import record_of, replay, rules_of
from littlegames.records.reading import pair, seat_in
from littlegames.records.recorder import Recorder
from littlegames.records.replaying import require_mindreader
from littlegames.support.errors import BadInputError, blame
from littlegames.support.names import NAMES, YOU
from littlegames.support.program import PROGRAM
from littlegames.support.seeds import stream

from . import options, outputs
from .coaching import hint, review, try_again

SAVED = object()  # --resume with no file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_play_options(parser, "mindreader")
    options.add_cards(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--level",
        type=str.lower,
        choices=LEVELS,
        help=f"how well the computer plays (default: {DEFAULT_LEVEL})",
    )
    add("--two-players", action="store_true", help="play against another person at this keyboard")
    add(
        "--bot",
        metavar="FILE",
        help="play against your own bot: a Python or Java file, a jar or an executable",
    )
    add = parser.add_argument
    text = "your name, under which your games are saved, and then the other player's"
    add("--names", type=options.player_name, nargs="+", metavar="NAME", help=text)
    text = "go on with the game in this record (default: your last unfinished game)"
    add("--resume", type=options.file_path, nargs="?", const=SAVED, metavar="FILE", help=text)
    text = f"with --resume and no file, the game's number in `{PROGRAM} history`"
    add("--game", type=options.GAME_NUMBER, metavar="N", help=text)
    add(
        "--watch",
        action="store_true",
        help="after each turn, show what Psychic expected you to play",
    )
    add(
        "--unrecorded",
        action="store_true",
        help="do not save these games, and do not let Psychic use your earlier ones",
    )


def run(args: argparse.Namespace) -> None:
    outputs.check(args.record, sets=args.cards, players=[args.bot] if args.bot else [])
    seed = options.seed_of(args)
    source, resumed = _unfinished(args)
    with blame(source):
        seats = _seats(args, resumed)
    person = seats.index(HUMAN)
    opponent = seats[1 - person]
    if args.watch and opponent != "psychic":
        raise BadInputError("--watch shows what Psychic expects, so it needs that level")
    recorder = _recorder(args, resumed)
    autosave = Autosave(aside, resumed, saving=not args.unrecorded, fresh=args.seed is not None)
    rng = stream(seed, "bot")
    psychic = None
    if opponent == "psychic":
        psychic = RememberingPsychic(autosave, person, rng, resumed, watched=args.watch)

    record: Record = {}  # of the game in play

    def on_change(game: Game) -> None:
        nonlocal record
        record = record_of(game) | {"seats": list(map(seat_kind, seats))}
        if psychic and psychic.reads:
            record["psychic_reads"] = psychic.reads.copy()
        if recorder:
            recorder.save(record)
        autosave.save(record)
        if psychic:
            psychic.follow(game)

    with (
        options.reproducible(args, seed, ", make the same moves in"),
        recorder or nullcontext(),
        ExitStack() as sitting,
    ):
        with blame(source) if resumed else nullcontext():
            rules = rules_of(resumed) if resumed else options.mindreader_rules(args)
        bots = [
            None if seat == HUMAN else psychic or _bot(seat, rules, rng, sitting) for seat in seats
        ]
        chance = RandomChance(stream(seed, "deal"))
        if resumed:
            with blame(source):
                game = replay(resumed, bots=bots, then=chance)
        else:
            first, second = map(Player, _names(args, seats), bots)
            game = Game(rules, (first, second), chance)
        debrief, comment = (psychic.report, psychic.comment) if psychic else (None, None)
        console = Console(
            hint,
            debrief,
            comment=comment,
            review=lambda turns: review(record, turns),
            try_again=lambda turn: try_again(record, turn),
        )
        if notice := autosave.notice():
            if args.seed is None:
                Screen().say(notice)
            else:  # A seed must repeat all of standard output, and this is said only once.
                aside(notice)
        with closing(autosave):
            console.run(game, on_change)


def _bot(player: str, rules: Rules, rng: Random, sitting: ExitStack) -> Bot:
    if player in BUILT_IN:
        return BUILT_IN[player].make(rng)
    # Imported late, as only a bot from a file needs it.
    from littlegames.arena.opponent import Opponent

    return Opponent(player, rules, rng, sitting)


def _unfinished(args: argparse.Namespace) -> tuple[str, Record | None]:
    """What to call the game that is resumed in an error, and its record."""
    if args.game and args.resume is not SAVED:
        raise BadInputError("--game picks a saved game, so it goes with --resume and no file")
    if not args.resume:
        return "", None
    if args.rule or args.names or args.cards:
        raise BadInputError(
            "--resume takes the rules, cards and names from the record; "
            "leave out --rule, --cards and --names"
        )
    if args.resume is SAVED:
        saved = SavedGames()
        if not (number := args.game or saved.latest(finished=False)):
            raise BadInputError(
                "no unfinished game is saved; to go on with a record, name its file"
            )
        source, record, shown_by = f"saved game {number}", saved.record(number), "review"
    else:
        source, record, shown_by = str(args.resume), read_record(args.resume), "replay"
    with blame(source):
        require_mindreader(record)
        if record.get("result") is not None:
            raise ValueError(f"that game is over; `{PROGRAM} {shown_by}` shows it")
    return source, record


def _recorder(args: argparse.Namespace, resumed: Record | None) -> Recorder | None:
    resumed_file = None if args.resume is SAVED else args.resume
    if not (path := args.record or resumed_file):
        return None
    in_place = bool(resumed_file and path.resolve() == resumed_file.resolve())
    return Recorder(path, resumed, in_place=in_place)


def _seats(args: argparse.Namespace, resumed: Record | None) -> list[str]:
    """Who sits where: "human", a level, or the bot file given on the command line."""
    opponent = HUMAN if args.two_players else args.bot or args.level
    if resumed is None or resumed.get("seats") is None:
        return [HUMAN, opponent or DEFAULT_LEVEL]
    recorded = pair(resumed["seats"], '"seats"')
    person = seat_in(resumed, recorded.index(HUMAN) if HUMAN in recorded else 0)
    if not opponent and recorded[1 - person] not in (HUMAN, *BUILT_IN):
        raise ValueError("its opponent is not a built-in level; add --bot or --level")
    opponent = opponent or recorded[1 - person]
    return [opponent, HUMAN] if person else [HUMAN, opponent]


def _names(args: argparse.Namespace, seats: Sequence[str]) -> list[str]:
    given = args.names or []
    if len(given) > len(seats):
        raise BadInputError(
            "--names takes one or two names; put quotes around a name that has a space"
        )
    if seats[1] == HUMAN:
        usual = NAMES
    else:
        usual = YOU, "Computer" if seats[1] in BUILT_IN else short_name(seats[1])
    return [*given, *usual[len(given) :]]
