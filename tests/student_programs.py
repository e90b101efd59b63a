"""Both games as students write them, with none of the product's code, and with seeded mistakes."""

import json
from pathlib import Path
from random import Random

from helpers import doc_example

PAGE = "docs/checking.md"
USUAL = {"ranks": 13, "copies": 4, "hand": 7}
SHORT = {"ranks": 6, "copies": 2, "hand": 3}
exec(doc_example(PAGE, "python", 1), MANUAL := {})
NAMES = MANUAL["NAMES"]
IDS = list(NAMES)
TYPES = {card: ("attack", "block", "throw")[place // 4] for place, card in enumerate(IDS)}
BEATS = {"attack": "throw", "throw": "block", "block": "attack"}
DAMAGE = dict(zip(IDS, [1, 2, 3, 1, 0, 0, 0, 0, 1, 2, 1, 1], strict=True))
BANS = {"suplex": "block", "armlock": "attack", "mind-probe": "throw"}


def saved(games, name="g.jsonl"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("".join(f"{json.dumps(game)}\n" for game in games))
    return name


def checked(cli, games, *flags):
    return json.loads(cli("replay", saved(games), "--all", "--json", *flags).out)


def play_silly(
    deck, hand=7, *, deal="", takes=(0, 1, 2), early=False, order=1, top="", then="", turn=""
):
    """Give the plays and the winner, who is None if it gave up. Each keyword is a slip."""
    deck = deck[::-1] if deal == "end" else deck[:]
    hand = deal if isinstance(deal, int) else hand
    hands = [deck[0 : 2 * hand : 2], deck[1 : 2 * hand : 2]]
    if deal == "blocks":
        hands = [deck[:hand], deck[hand : 2 * hand]]
    pile, stock, plays = [deck[2 * hand]], deck[2 * hand + 1 :], []
    while len(plays) < 1000:
        seat = len(plays) % 2
        under = pile[-1] if pile else plays[-1] if then == "old" else 0
        plays.append(card := hands[seat].pop(0))
        pile.append(card)
        if early and not hands[seat]:
            return plays, seat
        owed = takes[0 if card > under else 1 if card == under else 2]
        if turn == "if short" and len(stock) < owed:
            stock, pile = pile[:-1] + stock, pile[-1:]
        for taken in range(owed):
            if not stock and pile and not (turn == "late" and taken):
                stock = pile[:] if top == "buried" else pile[:-1][::order]
                pile = [] if top else pile[-1:]
                if turn == "shuffled":
                    Random(len(plays)).shuffle(stock)
                if then == "new" and stock:
                    pile = [stock.pop(0)]
            if stock:
                hands[seat].append(stock.pop(0))
        if (turn == "when empty" and not stock) or (turn == "drops one" and len(stock) < 2):
            stock, pile = pile[:-1], pile[-1:]
        if not hands[seat]:
            return plays, seat
    return plays, None


def silly_record(deck, rules=USUAL, **slips):
    plays, winner = play_silly(deck, rules["hand"], **slips)
    result = {"winner": winner, "reason": "out-of-cards", "turns": len(plays)}
    head = {"format": 1, "game": "silly", "players": ["A", "B"], "rules": rules}
    return head | {"deck": deck, "plays": plays, "result": None if winner is None else result}


def silly_records(count=12, rules=USUAL, **slips):
    decks = (Random(seed).sample([*range(1, 14)] * 4, 52) for seed in range(count))
    return [silly_record(deck, rules, **slips) for deck in decks]


class MindReading:
    """One game between two random players. Each of `slips` is a mistake or another reading."""

    def __init__(self, seed, slips, record):
        self.rng, self.slips, self.record = Random(seed), slips, record
        self.decks, self.hands = [IDS * 3, IDS * 3], [[], []]
        self.life, self.bans = [10, 10], [None, None]

    def play(self):
        for seat in (0, 1) * (2 if "no first draw" in self.slips else 3):
            self.draw(seat)
        for _ in range(200):
            if "ends with a deck" in self.slips and not all(self.decks):
                break
            self.draw(0)
            self.draw(1)
            legal = [[c for c in self.hands[s] if TYPES[c] != self.bans[s]] for s in (0, 1)]
            if not (all if "ends with a hand" in self.slips else any)(legal):
                break
            self.exchange([self.rng.choice(cards) if cards else None for cards in legal])
            if min(self.life) < (0 if "alive at 0" in self.slips else 1):
                break
        first, second = self.life
        return self.record.record(None if first == second else int(second > first))

    def draw(self, seat):
        if self.decks[seat]:
            self.hands[seat].append(card := self.rng.choice(self.decks[seat]))
            self.record.drew(seat, NAMES[card])
            if "deck is endless" not in self.slips:
                self.decks[seat].remove(card)

    def exchange(self, played):
        slips, types = self.slips, [TYPES.get(card) for card in played]
        self.lost, held = [None, None], [0, 0]
        if "bans last" not in slips:
            self.bans = [None, None]
        ties = types[0] == types[1]
        lands = [
            mine
            and (theirs in (None, BEATS[mine]) or (ties and mine != "block" and "ties" in slips))
            for mine, theirs in (types, types[::-1])
        ]
        for seat, card in enumerate(played):
            if card:
                self.hands[seat].remove(card)
                held[seat] = len(self.hands[seat])
            keeps = "all-in keeps" in slips or ("keeps unless it wins" in slips and not lands[seat])
            if (card == "all-in" and not keeps) or (
                card == "haymaker" and "haymaker costs" in slips
            ):
                self.hands[seat] = []
        for seat, card in enumerate(played):
            if types[seat] == "block" and lands[seat]:
                self.block(seat, card, played[1 - seat])
            elif types[seat] == "block" and ("tied kept" if ties else "lost kept") in slips:
                self.hands[seat].append(card)
            elif lands[seat]:
                self.strike(seat, card, held[seat])
        if "stop at 0" in slips:
            self.life = [max(life, 0) for life in self.life]
        if "stop at 10" in slips:
            self.life = [min(life, 10) for life in self.life]
        self.record.turn(*map(NAMES.get, played + self.lost), *self.life)

    def block(self, seat, card, attack):
        slips, other = self.slips, 1 - seat
        has_cards = attack or self.hands[other] or self.decks[other]
        is_spent = "blocks spent" in slips or ("specials spent" in slips and card != "guard")
        if (has_cards or "always returns" in slips) and not is_spent:
            self.hands[seat].append(card)
        if f"plain {card}" in slips or not (attack or "needs no attack" in slips):
            return
        if card == "second-wind":
            self.life[seat] += 2
        elif card == "disarm" and self.hands[other]:
            self.lost[other] = self.rng.choice(self.hands[other])
            self.hands[other].remove(self.lost[other])
        elif card == "pickpocket" and attack:
            self.hands[seat].append(attack)

    def strike(self, seat, card, held):
        slips, damage = self.slips, DAMAGE[card]
        if card == "all-in" and "no bonus" not in slips:
            damage += held if "1 a card" in slips else (held + ("counts itself" in slips)) // 2
        if f"no base for {card}" in slips or ("no base" in slips and card not in ("jab", "trip")):
            damage -= 1
        self.life[1 - seat] -= damage
        if card == "armlock" and "armlock heals none" not in slips:
            self.life[seat] += 2
        if card in ("flurry", "suplex") and f"{card} draws none" not in slips:
            self.draw(seat)
        if card in BANS and f"{card} bans none" not in slips:
            self.bans[seat if "bans itself" in slips else 1 - seat] = BANS[card]


def mindreader_records(count=12, *slips, first_seed=0):
    """They are written by the manual's own lines of Python."""
    seeds = range(first_seed, first_seed + count)
    return [json.loads(MindReading(n, slips, MANUAL["GameRecord"]()).play()) for n in seeds]
