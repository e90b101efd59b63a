"""`littlegames balance`: what each card of a set is worth, and what evens it with another."""

import argparse
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING

from littlegames.bots.levels import BUILT_IN
from littlegames.card_tables.card_rows import CardRow
from littlegames.card_tables.card_sets import find_set, find_table, table_of
from littlegames.mindreader import Card, CardSet
from littlegames.mindreader.card_set import CLASSIC
from littlegames.mindreader.cards import find_card
from littlegames.support.errors import BadInputError
from littlegames.support.files import Output
from littlegames.support.streams import warn

from . import experiments, extras, options, outputs

if TYPE_CHECKING:
    from littlegames.lab.balance.study import Study

USUAL_GAMES = 120_000
# Every game has new decks and stands alone, so a level that learns would have nothing to learn
# from.
PLAYERS = [name for name, level in BUILT_IN.items() if not level.learns]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_cards(parser, most=1)
    add(
        "--against",
        metavar="DECK",
        help="look for a few edits that make your deck even with this one",
    )
    text = "with --against, do not edit this card or its copies; repeat for more cards"
    add("--keep", action="append", default=[], metavar="CARD", help=text)
    add(
        "--out",
        type=options.file_path,
        metavar="FILE",
        help="with --against, write the edited deck to this CSV file",
    )
    text = f"how many games to measure with; more are slower but surer (default: {USUAL_GAMES:,})"
    add("--games", type=experiments.GAMES, default=USUAL_GAMES, metavar="N", help=text)
    text = f"who plays the games: two of {', '.join(PLAYERS)} (default: hard hard)"
    add("--players", type=str.lower, choices=PLAYERS, nargs=2, metavar=("A", "B"), help=text)
    parser.set_defaults(players=["hard", "hard"], records=None)
    add(
        "--no-trials",
        action="store_true",
        help="do not go on to try changes to the best and the worst card",
    )
    options.add_rule(parser, "mindreader")
    experiments.add_run_arguments(parser)
    outputs.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    if args.out and args.against is None:
        raise BadInputError("--out writes the deck once it is even, so give --against DECK too")
    if args.keep and args.against is None:
        raise BadInputError(
            "--keep protects a card from the edits of --against, so give --against DECK too"
        )
    (name,) = args.cards or [CLASSIC]
    outputs.check(args.report, args.csv, args.out, sets=[name, args.against or ""])
    outputs.check_ending(args.out, ".csv")
    card_set, rows = find_table(name)
    args.cards = [card_set]
    rules = options.mindreader_rules(args)
    kept = [_card_to_keep(words, rules.sets[0]) for words in args.keep]
    extras.require("lab")
    from littlegames.lab.balance.study import Study

    study = Study(rules, tuple(args.players), args.games, options.seed_of(args), args.workers)
    if args.against is None:
        _measure(args, study)
    else:
        with Output(args.out) if args.out else nullcontext() as out:
            _even(args, study, kept, rows, out)


def _card_to_keep(words: str, deck: CardSet) -> Card:
    if card := find_card(words, deck.copies):
        return card
    names = ", ".join(each.label for each in deck.copies)
    raise BadInputError(f"--keep: the deck has no card {words[:40]!r}; its cards are {names}")


def _measure(args: argparse.Namespace, study: "Study") -> None:
    from littlegames.lab.balance import report
    from littlegames.lab.reports import page, plots

    def play(write_records: Callable[[str], None]) -> None:
        study.measure_cards()
        study.meet_shipped_decks()
        if not args.no_trials:
            study.try_changes()

    def results() -> experiments.Results:
        summary = report.summary_of(study)
        return experiments.Results(
            summary,
            report.rows_of(summary),
            lambda: page.html_of(report.page_of(summary), plots.drawn(report.plots_of(summary))),
            lambda: page.show(report.page_of(summary)),
        )

    experiments.play_and_report(args, play, lambda: study.games_measured, results)


def _even(
    args: argparse.Namespace,
    study: "Study",
    kept: list[Card],
    source: list[CardRow],
    out: Output | None,
) -> None:
    from littlegames.lab.balance import report
    from littlegames.lab.balance.evening import Evening
    from littlegames.lab.reports import page

    spares = [row.card for row in source if not row.copies]
    evening = Evening(study, find_set(args.against), kept, spares)

    def results() -> experiments.Results:
        summary = report.evening_summary_of(evening)
        told = report.evening_page_of(summary, finished=evening.finished)

        def save() -> None:
            if out and summary["after"]["verdict"] == "even":
                out.write(table_of(evening.deck, source))
                out.publish()
                warn(f"The even deck is in {args.out}.")
            elif out:
                warn(f"{args.out} was not written, since the deck is not even.")

        def save_part() -> None:
            if out:
                out.write(table_of(evening.deck, source))
                out.finish(whole=False)

        rows = report.evening_rows_of(summary)
        return experiments.Results(
            summary, rows, lambda: page.html_of(told), lambda: page.show(told), save, save_part
        )

    experiments.play_and_report(
        args, lambda _: evening.search(), lambda: study.played if evening.before else 0, results
    )
