"""Every sentence of a hint or a review, read back and checked against the engine.

A sentence that matches no claim below fails, and so does a claim that is never made.
"""

import re
from collections import Counter
from functools import cache
from itertools import count, islice
from random import Random

import pytest
from helpers import FirstCard, card, random_play, random_set_rules, replies_allowed_by

from littlegames.bots.coach.hints import reason_for
from littlegames.bots.coach.judging import appraise
from littlegames.bots.coach.mistakes import reason_against
from littlegames.bots.coach.phrases import percents, tell_mix
from littlegames.bots.coach.prose import hint
from littlegames.bots.outlook import Outlook
from littlegames.mindreader import CARDS, Rules
from littlegames.mindreader.cards import BEATEN_BY, BEATS

POSITIONS = 2000
PARTS = {
    "CARD": r"<([^>]+)>",
    "TYPE": r"(attack|block|throw)",
    "REPLIES": r"((?:against|if they) [^.;]+)",
    "NONE": r"(may not|hold no) (attack|block|throw)",
    "PILE": r"(\d+ (?:attack|block|throw)s|<[^>]+>(?: x\d+)?(?: and <[^>]+>(?: x\d+)?)?)",
    "GAINS": r"((?:stops|returns|deals|gains|draws|bans|takes|can cost|shows|wins the ex)[^.;]*?)",
}
NAME = re.compile("|".join([r"Move [a-x](?: B\b)?", *(card.name for card in CARDS)]))
CLAIMS, MADE = {}, Counter()


class Trial:
    """One position, with each exchange that seat 0's view allows played out on the engine."""

    def __init__(self, game, mix=()):
        self.game, self.view, self.mix = game, game.view(0), mix
        self.hands = replies_allowed_by(self.view)
        self.after = cache(self._after)

    def _after(self, card, reply):
        twin = self.game.copy(FirstCard())
        twin.players[1].hand[:] = sorted(self.hands[reply])
        twin.step(card, reply)
        return twin

    def turn(self, card, reply):
        return self.after(card, reply).turns[-1]

    def result(self, card, reply):
        return self.after(card, reply).view(0).result

    def events(self, card, reply, kind, seat):
        return [e for e in self.turn(card, reply).events if (e.kind, e.seat) == (kind, seat)]

    def amount(self, card, reply, kind, seat):
        return sum(event.amount for event in self.events(card, reply, kind, seat))

    def winners(self, card):
        return {self.turn(card, reply).winner for reply in self.hands}

    def of_type(self, card_type):
        return [reply for reply in self.hands if reply and reply.type == card_type]

    def check(self, text):
        kinds = {card.id: card for card in self.view.rules.kinds}
        ids = {card.name: f"<{card.id}>" for card in kinds.values()}
        rest = NAME.sub(lambda name: ids[name[0]], text)
        while rest:
            found = [(claim, m) for claim, words in CLAIMS.items() if (m := words.match(rest))]
            assert found, f"no claim reads {rest!r}"
            claim, match = found[0]
            assert claim(self, *(kinds.get(part, part) for part in match.groups())), text
            MADE[claim.__name__] += 1
            rest = rest[match.end() :].lstrip()

    def holds_against(self, words, fact):
        verdicts = [fact(None)] if "no legal card" in words else []
        for card_type in re.findall(r"any (\w+) of theirs", words):
            verdicts += [fact(reply) for reply in self.of_type(card_type)] or [False]
        for card_type in re.findall(r"some (\w+)s", words):
            verdicts.append(sum(map(fact, self.of_type(card_type))) > 1)
        for name in re.findall(r"their <([^>]+)>", words):
            verdicts.append(any(fact(reply) for reply in self.hands if reply and reply.id == name))
        return verdicts and all(verdicts)

    def ends(self, card, result, words):
        return self.holds_against(words, lambda reply: self.result(card, reply) == result)

    def lacks(self, why, card_type):
        them = self.view.opponent
        if why == "may not":
            return them.banned == card_type
        return not self.of_type(card_type) and them.banned != card_type

    def pile(self, words, seat):
        """The cards named, if they are in that hand and the other seat can tell as much."""
        player = self.game.players[seat]
        sure = player.side().known if player.deck else player.hand
        if counted := re.fullmatch(r"(\d+) (\w+)s", words):
            pile = [card for card in sure if card.type == counted[2]]
            assert len(pile) == int(counted[1])
        else:
            named = re.findall(r"<([^>]+)>(?: x(\d+))?", words)
            pile = [card for name, _ in named for card in sure if card.id == name]
            assert Counter(card.id for card in pile) == {name: int(n or 1) for name, n in named}
        assert not Counter(pile) - Counter(player.legal)
        return pile

    def verdicts(self, card, words):
        return {self.turn(card, reply).winner for reply in self.pile(words, 1)}

    def would_hurt(self, attack):
        twin = self.game.copy(FirstCard())
        twin.players[0].hand.clear()
        twin.players[1].hand[:] = sorted(self.hands[attack])
        return self.view.me.life - twin.step(None, attack).life[0]

    def gains(self, card, words, replies):
        assert replies
        assert {self.turn(card, reply).winner for reply in replies} == {0}
        return all(self._gains(card, each, replies) for each in re.split(", | and ", words))

    def _gains(self, card, words, replies):
        verb, number = words.split()[0], int(re.sub(r"\D", "", words) or 0)
        MADE[verb] += 1
        amounts = {"deals": ("hurt", 1), "gains": ("healed", 0), "draws": ("drew", 0)}
        events = {"returns": ("returned", 0), "takes": ("stole", 0), "shows": ("probed", 1)}
        if verb in amounts:
            return {self.amount(card, r, *amounts[verb]) for r in replies} == {number} != {0}
        if verb in events:
            return all(self.events(card, reply, *events[verb]) for reply in replies)
        if verb == "stops":
            return max(map(self.would_hurt, replies)) == number > 0
        if verb == "bans":
            bans = {self.after(card, reply).players[1].banned for reply in replies}
            return bans == {words.split()[-1][:-1]}
        if verb == "can":
            return any(e.cards for r in replies for e in self.events(card, r, "disarmed", 1))
        return words == "wins the exchange"


def claim(words):
    def note(check):
        pattern = re.sub("|".join(PARTS), lambda part: PARTS[part[0]], words.replace(".", r"\."))
        CLAIMS[check] = re.compile(pattern)
        return check

    return note


@claim("CARD wins the game now, whatever they do.")
def sure_win(t, card):
    return {t.result(card, reply) for reply in t.hands} == {"won"}


@claim("Each of these wins the game now, whatever they do.")
def sure_wins(t):
    return len(t.mix) > 1 and all(sure_win(t, card) for card in t.mix)


@claim("CARD is your only choice.")
def only_choice(t, card):
    return set(t.view.legal) == {card}


@claim("This is the last turn.")
def last_turn(t):
    return all(t.after(t.view.legal[0], reply).result for reply in t.hands)


@claim("CARD wins the game REPLIES.")
def finishes(t, card, replies):
    return t.ends(card, "won", replies)


@claim("CARD draws the game REPLIES.")
def levels(t, card, replies):
    return t.ends(card, "drawn", replies)


@claim("CARD cannot save the game.")
def cannot_save(t, card):
    return {t.result(card, reply) for reply in t.hands} == {"lost"}


@claim("No card of yours can save the game.")
def all_lost(t):
    return all(cannot_save(t, card) for card in set(t.view.legal))


@claim("Beware: CARD loses the game REPLIES.")
def beware(t, card, replies):
    return t.ends(card, "lost", replies)


@claim("CARD keeps you alive whatever they play; CARD loses the game REPLIES.")
def survives(t, card, other, replies):
    return all(t.turn(card, r).life[0] > 0 for r in t.hands) and beware(t, other, replies)


@claim("CARD loses the game REPLIES; CARD keeps you alive.")
def fatal(t, card, replies, other):
    alive = lambda r: t.result(card, r) == "lost" and t.turn(other, r).life[0] > 0  # noqa: E731
    return t.holds_against(replies, alive)


@claim("CARD loses the game REPLIES; CARD does not.")
def fatal_at_the_limit(t, card, replies, other):
    return t.holds_against(replies, lambda r: t.result(card, r) == "lost" != t.result(other, r))


@claim("They have no legal card, so CARD has nothing to block.")
def idle_block(t, card):
    happened = {event.kind for event in t.turn(card, None).events}
    idle = happened <= {"returned", "spent", "discarded-hand"}
    return list(t.hands) == [None] and t.winners(card) == {0} and card.type == "block" and idle


@claim("They have no legal card, so CARD ([^.]+), while CARD ([^.]+).")
def both_unopposed(t, card, does, other, other_does):
    return all(
        idle_block(t, each) if words == "has nothing to block" else unopposed(t, each, words)
        for each, words in ((card, does), (other, other_does))
    )


@claim("They have no legal card, so CARD GAINS.")
def unopposed(t, card, gains):
    return list(t.hands) == [None] and t.gains(card, gains, [None])


@claim("They NONE, so CARD beats no card of theirs.")
def no_prey(t, why, prey, card):
    beaten = [reply for reply in t.hands if reply and t.turn(card, reply).winner == 0]
    return t.lacks(why, prey) and prey == BEATS[card.type] and not beaten


@claim("CARD lands on a tie, as does their TYPE.")
def lands_on_a_tie(t, card, tied):
    def both_land(reply):
        healed = [t.amount(card, reply, "healed", seat) for seat in (0, 1)]
        hurt = [t.amount(card, reply, "hurt", seat) for seat in (1, 0)]
        pairs = zip((card, reply), healed, hurt, strict=True)
        return all(
            each.figures.heal == heal and each.figures.damage <= damage
            for each, heal, damage in pairs
        )

    ties = t.of_type(tied)
    return tied == card.type and ties and all(map(both_land, ties))


@claim("Playing CARD spares your other cards.")
def spare_card(t, card):
    return not any(t.events(card, reply, "discarded-hand", 0) for reply in t.hands)


@claim("CARD empties your hand.")
def empties(t, card):
    lost = {len(t.events(card, reply, "discarded-hand", 0)[0].cards) for reply in t.hands}
    return lost == {len(t.view.hand) - 1}


@claim(r"They NONE, so nothing beats CARD(?:, but a tied \w+ lands too, for up to (\d+) damage)?.")
def unbeatable(t, why, threat, card, damage):
    MADE["tied"] += bool(damage)
    worst = max(t.amount(card, reply, "hurt", 0) for reply in t.hands)
    unbeaten = threat == BEATEN_BY[card.type] and 1 not in t.winners(card)
    return t.lacks(why, threat) and unbeaten and worst == int(damage or 0)


@claim("They hold PILE, which CARD beats(?:, and PILE, which beats? it)?.")
def known_prey(t, prey, card, threats):
    return t.verdicts(card, prey) == {0} and (not threats or t.verdicts(card, threats) == {1})


@claim("They hold PILE, which beats? CARD. You NONE to punish that.")
def known_threat_unpunished(t, threats, card, why, answer):
    punishes = any(0 in t.verdicts(each, threats) for each in t.view.legal)
    return known_threat(t, threats, card) and i_lack(t, why, answer) and not punishes


@claim("They hold PILE, which beats? CARD. The bet is that they play something else.")
def known_threat_risked(t, threats, card):
    return known_threat(t, threats, card) and wins_against(t, card, BEATS[card.type])


@claim("They hold PILE, which beats? CARD.")
def known_threat(t, threats, card):
    return t.verdicts(card, threats) == {1}


@claim("They hold PILE, which cannot beat your CARD.")
def known_tie(t, ties, card):
    return t.verdicts(card, ties) == {None}


@claim("They know you hold PILE, and CARD beats their answer, an? TYPE.")
def exposed(t, bait, card, answer):
    answered = all(wins_against(t, each, answer, 1) for each in t.pile(bait, 0))
    return answered and wins_against(t, card, answer)


@claim(r"Their unseen cards include (\d+) TYPEs and only (\d+) TYPEs?.")
def counted(t, many, common, few, rare):
    them = t.game.players[1]
    types = Counter(
        card.type
        for card in (Counter(them.deck + them.hand) - Counter(them.side().known)).elements()
    )
    live = t.of_type(common) and t.of_type(rare)
    return live and types[common] == int(many) > int(few) == types[rare]


@claim(
    r"You have (\d+) cards? left to their (\d+), "
    "and whoever runs out first loses every exchange after that."
)
def race(t, *left):
    for seat, player in enumerate(t.game.players):
        twin = t.game.copy(FirstCard())
        out, other = twin.players[seat], twin.players[1 - seat]
        out.hand, out.deck = [], []
        while not twin.result and other.legal and len(twin.turns) < t.view.turn + 2:
            played = other.legal[0]
            assert twin.step(*((played, None) if seat else (None, played))).winner == 1 - seat
        assert len(player.hand + player.deck) == int(left[seat])
    return True


def i_lack(t, why, card_type):
    if why == "may not":
        return t.game.players[0].banned == card_type
    return all(card.type != card_type for card in t.game.players[0].hand)


@claim("You hold only TYPEs.")
def one_type(t, card_type):
    return {card.type for card in t.game.players[0].hand} == {card_type}


@claim("You may not TYPE, which leaves only TYPEs.")
def one_type_left(t, banned, card_type):
    return i_lack(t, "may not", banned) and {card.type for card in t.view.legal} == {card_type}


@claim("You NONE, so the best against an? TYPE is to tie it.")
def tie_at_best(t, why, missing, tied):
    winners = {t.turn(card, reply).winner for card in t.view.legal for reply in t.of_type(tied)}
    return i_lack(t, why, missing) and winners == {None, 1} and next(iter(t.mix)).type == tied


def wins_against(t, card, card_type, seat=0):
    return {t.turn(card, reply).winner for reply in t.of_type(card_type)} == {seat}


@claim("Keep them guessing.")
def guessing(t):
    return len({card.type for card, percent in t.mix.items() if percent >= 20}) > 1


@claim("CARD GAINS against an? TYPE(?:.|;)")
def pays(t, card, gains, prey):
    return t.gains(card, gains, t.of_type(prey))


@claim(r"CARD throws away (\d+) other cards?, win or lose, for (\d+) damage at best.")
def lost_hand(t, card, others, damage):
    lost = {len(t.events(card, reply, "discarded-hand", 0)[0].cards) for reply in t.hands}
    dealt = {t.amount(card, reply, "hurt", 1) for reply in t.hands}
    return lost == {int(others)} and dealt <= {0, int(damage)}


@claim("CARD wins and loses the same exchanges.")
def alike(t, card):
    return all(t.turn(card, reply).winner == t.turn(t.played, reply).winner for reply in t.hands)


@claim("CARD wins and loses the same exchanges, and does not spend CARD.")
def alike_and_cheaper(t, card, kept):
    spent = any(t.events(card, reply, "discarded-hand", 0) for reply in t.hands)
    return alike(t, card) and kept == t.played and not spent


@claim("CARD wins and loses the same exchanges, and GAINS against an? TYPE.")
def alike_and_stronger(t, card, gains, prey):
    return alike(t, card) and pays(t, card, gains, prey)


@claim("CARD saves CARD for later.")
def too_early(t, card, kept):
    return kept == t.played and spare_card(t, card) and t.view.turn < t.view.rules.max_turns


def positions():
    """The first turns of many games, half of them with made-up sets."""
    for seed in count():
        rng = Random(seed)
        rules = Rules(
            lives=rng.choice([2, 5, 10]),
            hand=rng.choice([0, 3, 3, 8]),
            specials=rng.choice([1, 1, 3]),
            basics=rng.choice([0, 1, 3]),
            tie_effects=rng.random() < 0.5,
            max_turns=rng.choice([2, 7, 200]),
        )
        rules = random_set_rules(seed) if seed % 2 else rules
        slow = len(rules.kinds) > len(CARDS) or rules.hand == 20
        played = islice(random_play(rules, seed), 2 if slow else 14)
        yield from (game for game in played if not game.result and game.players[0].legal)


def any_mix(rng, outlook):
    """So that no network decides which reasons are tried. Like `hard`'s, it takes sure wins."""
    legal = sorted(set(outlook.view.legal))
    sure = [card for card in legal if outlook.wins_for_sure(card)]
    return percents({card: rng.random() ** 3 for card in sure or legal})


def test_every_reason_is_true_and_every_kind_is_given():
    rng = Random(1)
    for game in islice(positions(), POSITIONS):
        outlook = Outlook(game.view(0))
        trial = Trial(game, any_mix(rng, outlook))
        trial.check(reason_for(outlook, trial.mix))
        if len(legal := sorted(set(trial.view.legal))) > 1:
            trial.played, better = rng.sample(legal, 2)
            after = appraise(trial.view).after if outlook.last_turn else None
            if not after or after[better] > after[trial.played]:
                trial.check(reason_against(outlook, trial.played, better))
    verbs = {"stops", "returns", "deals", "gains", "draws", "bans", "takes", "can", "shows", "wins"}
    assert ({check.__name__ for check in CLAIMS} | verbs | {"tied"}) - set(+MADE) == set()


def test_whole_hints_are_true_and_take_every_sure_win():
    for game in islice(positions(), 60):
        trial = Trial(game, percents(appraise(game.view(0)).mix))
        mix, reason = hint(trial.view)
        trial.check(reason)
        assert sum(map(int, re.findall(r" ([1-9]\d*)%", mix))) == 100
        assert " 0%" not in mix
        endings = [trial.after(c, r).result for c in set(trial.view.legal) for r in trial.hands]
        if "no-plays" not in {ending.reason for ending in endings if ending}:
            sure = any(sure_win(trial, card) for card in set(trial.view.legal))
            assert sure == ("wins the game now" in reason)


@pytest.mark.parametrize(
    ("shares", "told"),
    [
        ([1, 1, 1], "Jab 34%, Flurry 33%, Haymaker 33%"),
        ([0.004, 0.996], "Flurry 100%"),
        ([0.495, 0.495, 0.01], "Jab 50%, Flurry 49%, Haymaker 1%"),
        ([1, 1, 1, 97], "All-In 97%, Jab 1%, Flurry 1%, Haymaker 1%"),
    ],
)
def test_a_mix_adds_up_and_shows_no_card_at_nothing(shares, told):
    assert tell_mix(dict(zip(CARDS, shares, strict=False))) == told


def test_a_mix_too_long_for_two_lines_sums_up_its_end():
    told = tell_mix({card(f"The Longest Name of All{each}", "attack"): 1 for each in "abcdefghij"})
    assert told.endswith("Alld 10%, 6 others 60%")
