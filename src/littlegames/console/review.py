"""A finished game's winning chances, turn by turn, and the choices that cost most."""

from collections.abc import Sequence
from typing import Any

from rich.table import Column, Table

from littlegames.bots.coach.prose import NO_MISTAKES, tell_mistake
from littlegames.bots.coach.review import review
from littlegames.mindreader import Exchange
from littlegames.records import Record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in
from littlegames.support.names import isolated, told_apart

from .screen import Output, Screen

BAR = 15
WIDE = 72  # On a narrower screen both cards share a column, and there is no bar.


def show_review(record: Record, seat: int) -> None:
    """Review one seat of a finished Mind Reading game."""
    screen, views = Screen(), views_in(record)[seat]
    names = list(map(isolated, told_apart(names_in(record), seat)))
    reviewed, end = review(views), views[-1]
    screen.say(f"Review: {names[seat]} against {names[1 - seat]} ({end.result})", "bold")
    screen.say("Chances count a draw as half, and suppose sound play by both from there on.\n")
    _show_turns(screen, reviewed, end.history)
    if reviewed["resigned"]:
        who = {"lost": names[seat], "won": names[1 - seat]}.get(end.result or "", "Both")
        screen.say(f"{who} resigned here, on turn {reviewed['resigned']}.", "yellow")
    screen.heading("The choices that cost most, judged on what was known then")
    for costly in reviewed["costly"]:
        cost, *details = tell_mistake(costly, end.rules.kinds)
        screen.say(cost, "bold")
        screen.say("\n".join(details), indent=2)
    if not reviewed["costly"]:
        screen.say(NO_MISTAKES)


def _show_turns(screen: Screen, reviewed: dict[str, Any], history: Sequence[Exchange]) -> None:
    wide = screen.width >= WIDE
    table = Table(
        Column("Turn", justify="right", no_wrap=True),
        *(Column(title, overflow="fold") for title in (["Played", "Against"] if wide else [""])),
        Column("Lives", no_wrap=True),
        Column("Chance afterwards" if wide else "Chance\nafterwards", no_wrap=True),
        box=None,
        padding=(0, 1) if wide else (0, 1, 0, 0),
        pad_edge=False,
    )

    def chance(share: float) -> str:
        bar = ("#" * round(BAR * share)).ljust(BAR, ".")
        return f"{share:4.0%} {bar}" if wide else f"{share:4.0%}"

    table.add_row("deal", *(["", ""] if wide else [""]), "", chance(reviewed["start"]))
    for turn, exchange in zip(reviewed["turns"], history, strict=True):
        cards = [card.label if card else "nothing" for card in (exchange.mine, exchange.theirs)]
        costly = turn["turn"] in reviewed["mistakes"]
        table.add_row(
            str(turn["turn"]),
            *(cards if wide else [" against ".join(cards)]),
            "{}:{}".format(*exchange.life),
            chance(turn["chance"]) + (" costly" if costly else ""),
            style="yellow" if costly else None,
        )
    Output(width=screen.width, markup=False, emoji=False, highlight=False).print(table)
