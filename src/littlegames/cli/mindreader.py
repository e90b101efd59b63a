"""`littlegames mindreader`: seats the players, and passes in bots and recording."""

import argparse
from collections.abc import Sequence
from contextlib import nullcontext

from littlegames.bots.levels import BUILT_IN, DEFAULT_LEVEL, LEVELS
from littlegames.bots.plugins.loading import short_name
from littlegames.bots.plugins.refereed import Refereed, stream
from littlegames.console.screen import RichScreen
from littlegames.mindreader import Game, Player, RandomChance, View
from littlegames.mindreader.console import Console
from littlegames.mindreader.wording import YOU
from littlegames.records import Record, read_record
from littlegames.records.mindreader import record_of, replay, views_in
from littlegames.records.reading import pair
from littlegames.records.recorder import Recorder
from littlegames.records.replaying import require_mindreader
from littlegames.text.errors import BadInputError, blame
from littlegames.text.names import NAMES

from . import options

HUMAN, PLUG_IN = "human", "bot"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_play_options(parser, "mindreader")
    options.add_cards(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--level", type=str.lower, choices=LEVELS, help=f"the computer (default: {DEFAULT_LEVEL})")
    add("--two-players", action="store_true", help="two people at one keyboard")
    add("--bot", metavar="FILE.py:CLASS", help="play against a bot of your own")
    add = parser.add_argument
    add("--names", type=options.player_name, nargs=2, metavar=("A", "B"), help="the two players")
    add("--resume", type=options.file_path, metavar="FILE", help="go on with a recorded game")


def run(args: argparse.Namespace) -> None:
    seed = options.seed_of(args)
    resumed = _read_unfinished(args) if args.resume else None
    seats = _seats(args, resumed)
    path = args.record or args.resume
    in_place = bool(args.resume) and path.resolve() == args.resume.resolve()
    recorder = Recorder(path, resumed, in_place=in_place) if path else None
    # A record names no file, so opening one can never run somebody's code.
    seat_kinds = [seat if seat in (HUMAN, *BUILT_IN) else PLUG_IN for seat in seats]

    def save(game: Game) -> None:
        if recorder:
            recorder.save(record_of(game) | {"seats": seat_kinds})

    with options.reproducible(args, seed, ", make the same moves in"), recorder or nullcontext():
        rng = stream(seed, "bot")
        levels = [BUILT_IN[seat].make(rng) if seat in BUILT_IN else None for seat in seats]
        bots = [
            level or (None if seat == HUMAN else Refereed(seat, rng))
            for seat, level in zip(seats, levels, strict=True)
        ]
        chance = RandomChance(stream(seed, "deal"))
        if resumed:
            with blame(args.resume):
                game = replay(resumed, bots=bots, then=chance)
            for level, views in zip(levels, views_in(resumed), strict=True):
                if level:
                    level.recall(views)
        else:
            first, second = map(Player, args.names or _default_names(seats), bots)
            game = Game(options.mindreader_rules(args), (first, second), chance)
        debrief = next((level.report for level in levels if level), None)
        game.run(Console(_hint, debrief, screen=RichScreen()), save)


def _hint(view: View) -> list[str]:
    from littlegames.bots.coach.prose import hint  # NumPy can wait until it is needed.

    return hint(view)


def _read_unfinished(args: argparse.Namespace) -> Record:
    if args.rule or args.names or args.cards:
        raise BadInputError(
            "--resume takes the rules, cards and names from the record; "
            "leave out --rule, --cards and --names"
        )
    record = read_record(args.resume)
    with blame(args.resume):
        require_mindreader(record)
        if record.get("result") is not None:
            raise ValueError("that game is over; `littlegames replay` shows it")
    return record


def _seats(args: argparse.Namespace, resumed: Record | None) -> list[str]:
    """Who sits where: "human", a level, or the bot file given on the command line."""
    opponent = HUMAN if args.two_players else args.bot or args.level
    if resumed is None or resumed.get("seats") is None:
        return [HUMAN, opponent or DEFAULT_LEVEL]
    with blame(args.resume):
        recorded = pair(resumed["seats"], '"seats"')
        person = recorded.index(HUMAN) if HUMAN in recorded else 0
        if not opponent and recorded[1 - person] not in (HUMAN, *BUILT_IN):
            raise ValueError("its opponent is not a built-in level; add --bot or --level")
    opponent = opponent or recorded[1 - person]
    return [opponent, HUMAN] if person else [HUMAN, opponent]


def _default_names(seats: Sequence[str]) -> Sequence[str]:
    if seats[1] == HUMAN:
        return NAMES
    return YOU, "Computer" if seats[1] in BUILT_IN else short_name(seats[1])
