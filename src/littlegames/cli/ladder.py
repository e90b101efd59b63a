"""`littlegames ladder`: the climb at the console, from one rival to the next."""

import argparse
import json
from contextlib import closing, suppress

from littlegames.console import ladder as shown
from littlegames.console.prompt import QuitError
from littlegames.console.screen import Screen, aside
from littlegames.console.sitting import AGAIN, Console
from littlegames.history.autosave import Autosave
from littlegames.history.climbing import LastRival, Progress
from littlegames.ladder import climb as steps
from littlegames.ladder.games import SeededRival, record_keys, rules_for, rung_in_play
from littlegames.ladder.summary import summary_before_climbing, summary_of
from littlegames.mindreader import Game, Player, RandomChance
from littlegames.records.mindreader import record_of, replay
from littlegames.support.errors import BadInputError
from littlegames.support.names import YOU
from littlegames.support.seeds import stream
from littlegames.support.streams import printable

from . import options
from .coaching import hint, review, try_again

WELCOME = (
    "Ten rivals stand between you and the top. All but the last have a tell: a habit that gives "
    "their next type of card away. Win to go up, and name the tell to earn a star."
)
NOT_KEPT = "Saving is off, so this sitting's progress will not be kept."
PAUSED = "Your game will go on from here next time. "
COMMANDS = {
    "Enter": "play the next rival",
    "RIVAL": "play a lower one again, by its name",
    "deck NAME": "take up a deck that you have won; deck alone lists them",
    "ladder": "show the rungs",
    "review": "go over your last game; turns shows every turn",
    "try N": "play your last game again from turn N",
    "skip": "skip the tutorial",
    "new": "start a new climb, with other tells",
    "quit": "leave; your climb goes on from here next time",
}
# Guesses have letters, so that a card's number typed once too often is not taken for one.
LETTERS = ("a", "b", "c", "d")
QUIT = ("q", "quit", "exit")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    text = "your name, under which your climb is kept"
    parser.add_argument("--player", type=options.player_name, metavar="NAME", help=text)
    parser.add_argument("--json", action="store_true", help="print your progress, and play nothing")
    options.add_seed(parser)


def run(args: argparse.Namespace) -> None:
    seed = options.seed_of(args)
    progress = Progress(args.player or YOU, seed, aside)
    if args.json:
        summary = summary_of(progress.climb) if progress.is_stored else summary_before_climbing()
        print(json.dumps({"player": progress.player, **summary}))
        return
    with closing(Autosave(aside, None, saving=True, fresh=False)) as autosave:
        Sitting(progress, autosave, seed).run()


class Sitting:
    """One run of the command: games, with the guess and the player's commands between them."""

    def __init__(self, progress: Progress, autosave: Autosave, seed: int) -> None:
        self._progress, self._autosave, self._seed = progress, autosave, seed
        self._screen = Screen()

    @property
    def _climb(self) -> steps.Climb:
        return self._progress.climb

    def run(self) -> None:
        try:
            with suppress(QuitError, EOFError):
                self._welcome()
                while True:
                    if self._climb["playing"]:
                        self._play()
                        self._end_game()
                    self._choose_game()
        finally:
            is_paused = self._climb["playing"] and self._progress.is_saved
            self._screen.say(f"\n{PAUSED if is_paused else ''}Thanks for playing. Goodbye!")

    def _welcome(self) -> None:
        notice = self._autosave.notice() if self._progress.is_kept else NOT_KEPT
        if notice:
            self._screen.say(notice.strip(), "dim")
        summary = summary_of(self._climb)
        if summary["games"]:
            shown.show_rungs(self._screen, summary)
        else:
            self._screen.heading("The ladder")
            self._screen.say(WELCOME)
        if summary["playing"]:
            self._introduce(summary["playing"])
        elif summary["ending"] and summary["ending"]["waiting"]:
            self._end_game()

    def _introduce(self, rival_id: str) -> None:
        summary = summary_of(self._climb)
        rival = next(each for each in summary["rivals"] if each["id"] == rival_id)
        shown.introduce(self._screen, rival, summary)

    def _play(self) -> None:
        progress, climb = self._progress, self._climb
        rung, ladder_keys = rung_in_play(climb), record_keys(climb)
        luck = self._seed, climb["number"], climb["games"]  # Each game has its own random streams.
        psychic = None if rung.tells else LastRival(progress, self._autosave, stream(*luck, "bot"))
        bot, chance = psychic or SeededRival(climb), RandomChance(stream(*luck, "deal"))
        if progress.record:
            game = replay(progress.record, bots=(None, bot), then=chance)
        else:
            game = Game(rules_for(climb), (Player(progress.player), Player(rung.name, bot)), chance)

        def on_change(game: Game) -> None:
            record = record_of(game) | ladder_keys
            if psychic:
                record["psychic_reads"] = psychic.reads.copy()
                psychic.follow(game)
            progress.update(steps.finish_game(climb, record) if game.result else climb, record)
            if game.result:  # An unfinished game is kept only with the climb, which resumes it.
                self._autosave.save(record)

        debrief = psychic.report if psychic else None
        console = Console(hint, debrief, panel=lambda view, width: shown.panel(climb, view, width))
        console.play(game, on_change)

    def _end_game(self) -> None:
        """Say what the game did for the climb, take the guess, and show the tell if it is out."""
        screen, ending = self._screen, summary_of(self._climb)["ending"]
        view = replay(self._progress.record or {}).view(steps.PLAYER)
        name = steps.RUNG_OF[ending["rival"]].name
        screen.say(" ".join(ending["progress"]), "bold")
        if ending["waiting"]:
            shown.show_strip(screen, view, name)
            screen.say(f"\n{ending['verdict']}", "bold")
            screen.glossary(dict(zip(LETTERS, ending["guesses"], strict=True)))
            self._change(self._guessed())
            ending = summary_of(self._climb)["ending"]
        if reveal := ending["reveal"]:
            shown.show_strip(screen, view, name, reveal["calls"])
        if ending["verdict"]:
            screen.say(f"\n{ending['verdict']}", "bold green" if ending["right"] else "bold")
        if reveal:
            screen.say(f"{name}'s tell: {reveal['tell']}", "bold cyan")
            screen.say(" ".join(reveal["lines"]))

    def _guessed(self) -> steps.Climb:
        while True:
            answer = self._ask("Your guess (a, b, c or d), or pass:")
            if answer in LETTERS:
                return steps.guess(self._climb, LETTERS.index(answer))
            if answer in ("p", "pass"):
                return steps.pass_guess(self._climb)
            self._screen.say("Please type the letter of a guess, or pass.", "yellow")

    def _choose_game(self) -> None:
        """Take commands until one of them starts a game."""
        self._offer_next()
        while not self._climb["playing"]:
            upcoming = steps.next_rung(self._climb)
            play = (
                f"Press Enter to play {upcoming.name}"
                if upcoming
                else "Type new, or a rival's name"
            )
            answer = self._ask(f"{play} (? for help):")
            try:
                self._obey(answer)
            except BadInputError:  # This kind of `ValueError` is no refusal, and ends the sitting.
                raise
            except ValueError as refusal:
                told = str(refusal)
                self._screen.say(f"{told[0].upper()}{told[1:]}.", "yellow")

    def _offer_next(self) -> None:
        climb, upcoming = self._climb, steps.next_rung(self._climb)
        if upcoming:
            self._introduce(upcoming.id)
        else:
            shown.show_rungs(self._screen, summary_of(climb))
        offers = ["skip if you know the game"] if upcoming == steps.TUTORIAL else []
        offers += ["review to go over your last game"] if self._progress.record else []
        if others := [deck for deck in steps.decks(climb) if deck != climb["deck"]]:
            offers.append(f"deck {others[-1]} to change your deck")
        if offers:
            self._screen.say(f"Type {', or '.join(offers)}.", "dim")

    def _obey(self, answer: str) -> None:
        climb, record = self._climb, self._progress.record
        upcoming = steps.next_rung(climb)
        match answer.split():
            case [] | ["play" | "y" | "yes"] if upcoming:
                self._progress.update(steps.start_game(climb), None)
            case [rival] | ["play", rival] if rival in steps.RUNG_OF:
                self._progress.update(steps.start_game(climb, rival), None)
                self._introduce(rival)
            case ["deck" | "decks"]:
                self._screen.say(f"Your decks: {', '.join(steps.decks(climb))}.")
            case ["deck", deck]:
                self._change(steps.choose_deck(climb, deck))
                self._screen.say(f"You take up the {deck} deck.")
            case ["ladder" | "l"]:
                shown.show_rungs(self._screen, summary_of(climb))
            case ["skip"] if upcoming == steps.TUTORIAL:
                self._change(steps.skip_tutorial(climb))
                self._offer_next()
            case ["new"]:
                self._start_again()
            case ["?" | "h" | "help"]:
                self._screen.glossary(COMMANDS)
            case _:
                console = Console(
                    review=lambda turns: review(record or {}, turns),
                    try_again=lambda turn: try_again(record or {}, turn),
                )
                if not (record and console.look_back(answer)):
                    cause = f'You cannot "{printable(answer[:24])}" now. ' if answer else ""
                    self._screen.say(f"{cause}Type help to see what you can do.", "yellow")

    def _start_again(self) -> None:
        if AGAIN.get(self._ask("Give up your rungs, stars and decks, and start again? (y/n):")):
            seed = stream(self._seed, "climb", self._climb["number"]).getrandbits(48)
            self._progress.update(steps.new_climb(seed, self._climb), None)
            self._offer_next()

    def _change(self, climb: steps.Climb) -> None:
        self._progress.update(climb, self._progress.record)

    def _ask(self, question: str) -> str:
        if (answer := self._screen.ask(question).casefold()) in QUIT:
            raise QuitError
        return answer
