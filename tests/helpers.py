"""Cases, scripted games and a real terminal, shared by the tests."""

import json
import os
import re
import sys
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from random import Random

import pexpect
import pyte
from hypothesis import strategies as st

from littlegames.mindreader import CardSet, Game, Player, RandomChance, Rules
from littlegames.mindreader.cards import (
    BY_ID,
    TYPES,
    Clause,
    Condition,
    Figures,
    Trigger,
    find_card,
    make_card,
    read_text,
)
from littlegames.mindreader.cards.clauses import ACTIONS, CONDITIONS, TRIGGERS

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "littlegames"]
DECKS = {c["name"]: c for c in json.loads((ROOT / "tests/cases/silly-decks.json").read_text())}
RECORDS = [
    json.loads(line)
    for line in (ROOT / "tests/cases/mindreader-records.jsonl").read_text().splitlines()
]
# A bot's file, with a place for one more line of `choose`.
BOT = """
import pathlib

class Bot:
    def __init__(self, rng):
        self.rng, self.games = rng, 0

    def game_over(self, view):
        self.games += 1

    def choose(self, view):
        {}
        return self.rng.choice(view.legal)
"""

seeds = st.integers(0, 2**32)
house_rules = (
    st.fixed_dictionaries(
        {
            "lives": st.sampled_from([1, 5, 10, 30, 100]),
            "hand": st.integers(0, 20),
            "basics": st.integers(0, 12),
            "specials": st.sampled_from([0, 1, 1, 2, 3, 12]),
            "tie_effects": st.booleans(),
            "max_turns": st.sampled_from([1, 7, 200, 1000]),
        }
    )
    .filter(lambda rules: 3 * rules["basics"] + 9 * rules["specials"] > rules["hand"])
    .map(lambda rules: Rules(**rules))
)


def random_clause(rng):
    """Any clause, drawn from the tables of wordings, so that a new wording is tested at once."""

    def number(wording):
        return min(rng.choice([1, 1, 2, 3, 5, 20]), wording.most)

    action = rng.choice(list(ACTIONS))
    trigger = rng.choice(list(TRIGGERS)) if rng.random() < 0.35 else Trigger.LANDS
    condition = rng.choice(list(CONDITIONS)) if rng.random() < 0.3 else Condition.NONE
    threshold = number(CONDITIONS[condition]) if condition else 0
    return Clause(action, number(ACTIONS[action]), trigger, condition, threshold)


def random_text_card(rng, name):
    while True:
        clauses = tuple(random_clause(rng) for _ in range(rng.choice([1, 2, 2, 3, 4, 10])))
        with suppress(ValueError):  # It may have two bans, say, or be a fast block.
            return make_card(name, rng.choice(TYPES), clauses=clauses)


def random_set(rng, kinds, in_words=False):
    """Any set that a card table allows. Names repeat, so that two sets may clash."""

    def sometimes(*values):
        return rng.choice(values) if rng.random() < 0.35 else type(values[0])()

    copies, most = {}, rng.choice([1, 3, 3, 240 // kinds])
    for name in rng.sample([f"Move {letter}" for letter in "abcdefghijklmnopqrstuvwx"], kinds):
        numbers = sometimes(1, 1, 2, 3, 20), sometimes(1, 2, 20), sometimes(1, 2, 5)
        switches = sometimes(True), sometimes(True), sometimes(True)
        figures = Figures(*numbers, sometimes(*TYPES) or None, *switches, sometimes(0, 0, 1, 2, 9))
        made = make_card(name, rng.choice(TYPES), figures)
        if in_words and rng.random() < 0.8:
            made = random_text_card(rng, name)
        copies[made] = min(20, rng.choice([most, 1, most]))
    return CardSet(copies)


def random_set_rules(seed):
    """House rules with a made-up set for both seats, or one for each."""
    rng = Random(seed)
    sizes = rng.choice([[1], [3], [12], [24], [2, 5], [12, 12], [24, 24]])
    in_words = rng.random() < 0.7
    sets = [random_set(rng, kinds, in_words) for kinds in sizes]
    return Rules(
        cards=sets,
        hand=min(rng.choice([0, 3, 3, 20]), *(len(each.deck) - 1 for each in sets)),
        lives=rng.choice([1, 5, 10, 100]),
        tie_effects=rng.random() < 0.5,
        max_turns=rng.choice([3, 60, 200]),
    )


set_rules = seeds.map(random_set_rules)
any_rules = house_rules | set_rules


def card(name, card_type, text="", **figures):
    return make_card(name, card_type, Figures(**figures), clauses=read_text(text))


def cards(ids, kinds=()):
    return [find_card(each, kinds) or BY_ID[each] for each in ids.split()]


def ids(pile):
    return " ".join(card.id for card in pile)


class FirstCard:
    def draw(self, seat, deck):
        return deck[0]

    def disarm(self, seat, hand):
        return hand[0]

    def pick(self, seat, pile):
        return pile[0]


def position(hands, decks=("trip trip trip", "trip trip trip"), banned=(None, None), **rules):
    """A game that waits for choices with these cards, and always picks the first card it can."""
    game = Game(Rules(**rules), (Player("Ann"), Player("Bob")), FirstCard())
    for player, hand, deck, ban in zip(game.players, hands, decks, banned, strict=True):
        player.hand[:], player.deck[:] = (sorted(cards(p, game.rules.kinds)) for p in (hand, deck))
        player.banned = ban
    return game


def step(game, first, second):
    return game.step(*(each and cards(each, game.rules.kinds)[0] for each in (first, second)))


def random_play(rules, seed):
    """Yield a random game after its deal and after each turn."""
    rng = Random(seed)
    game = Game(rules, (Player("Ann"), Player("Bob")), RandomChance(rng))
    yield game
    while not game.result:
        game.step(*(rng.choice(p.legal) if p.legal else None for p in game.players))
        yield game


def replies_allowed_by(view):
    """Each card that they might play, with a hand that would let them."""
    them = view.opponent
    hidden, found = them.hand_size - len(them.known), {}
    for card in dict.fromkeys(them.known + them.unseen):
        if card.type != them.banned and (card in them.known or hidden):
            others = sorted(them.unseen, key=lambda each: each != card)
            found[card] = [*them.known, *others[:hidden]]
    banned = [card for card in them.unseen if card.type == them.banned]
    for hand in combinations(banned, hidden):
        if all(card.type == them.banned for card in them.known):
            found[None] = [*them.known, *hand]
        break
    return found


def doc_example(page, language="python", index=0):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)[index]


class TwoScreens(pyte.HistoryScreen):
    """Pyte's screen, with an alternate one as in xterm.

    With `saves_alternate`, what scrolls off the top of that one joins the scrollback too.
    """

    ALTERNATE = 1049

    def __init__(self, rows, saves_alternate):
        self._saves_alternate, self._main = saves_alternate, None
        super().__init__(80, rows, history=10_000)

    def set_mode(self, *modes, **kinds):
        if self.ALTERNATE in modes and self._main is None:
            self._main = dict(self.buffer)
            self.buffer.clear()
            self.save_cursor()
        super().set_mode(*modes, **kinds)

    def reset_mode(self, *modes, **kinds):
        if self.ALTERNATE in modes and self._main is not None:
            self.buffer.clear()
            self.buffer.update(self._main)
            self._main = None
            self.restore_cursor()
        super().reset_mode(*modes, **kinds)

    def index(self):
        from_the_top = not (self.margins and self.margins.top)
        if from_the_top and (self._main is None or self._saves_alternate):
            super().index()
        else:
            pyte.Screen.index(self)


class Terminal:
    """The command on a pseudo-terminal."""

    def __init__(self, *argv, command=COMMAND, rows=24, cwd=None, saves_alternate=False, **env):
        self.screen = TwoScreens(rows, saves_alternate)
        self.logged = ""
        self._stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            command[0],
            [*command[1:], *map(str, argv)],
            cwd=cwd,
            env=os.environ | {"TERM": "xterm-256color"} | env,
            dimensions=(rows, 80),
            encoding="utf-8",
            timeout=60,
        )
        self.child.delaybeforesend = None
        self.child.logfile_read = self

    def write(self, text):
        self.logged += text
        self._stream.feed(text)

    def flush(self):
        pass

    def answer(self, prompt, text):
        self.child.expect_exact(prompt)
        self.child.sendline(text)

    def text(self):
        """The scrollback and the screen."""
        above = ["".join(row[x].data for x in range(80)) for row in self.screen.history.top]
        return "\n".join(line.rstrip() for line in above + self.screen.display)

    def finish(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus
