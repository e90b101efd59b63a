import io
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from helpers import COMMAND, Terminal, card, position, random_play
from rich.cells import cell_len

from littlegames.console import prompt
from littlegames.console.screen import Screen
from littlegames.console.sitting import Console
from littlegames.mindreader import CARDS, Attack, CardSet, Game, Player, Rules, wording
from littlegames.mindreader.card_set import PROMPT_WORDS

PROMPT = "? for help): "
PLAY = ("mindreader", "--level", "easy", "--seed", 3)


@pytest.fixture
def sit(monkeypatch, capsys):
    def run(game, typed, console=None):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        (console or Console()).run(game)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("jab", "Jab is banned: Armlock bans attacks this turn."),
        ("suplex", "Suplex is not in your hand."),
        ("0", 'no card "0"'),
        ("-1", 'no card "-1"'),
        ("9" * 5000, "no card"),
        ("\x1b[2J", r'no card "\x1b[2J"'),
        ("", "Type a number from 1 to 2"),
        ("info Mind Probe", "It beats blocks and loses to attacks."),
        ("info 1", "Guard (block): returns to your hand."),
        ("discards", "Discarded by Bob: none"),
        ("rules", "a deck of 36 cards"),
        ("help", "both discard piles"),
    ],
    ids=lambda value: value[:12],
)
def test_anything_but_a_legal_card_is_answered_and_asked_again(sit, typed, told):
    game = position(["jab guard trip", "trip"], banned=("attack", None))
    out = sit(game, f"\n{typed}\n")
    assert told in out
    assert "BANNED: Armlock bans attacks this turn" in out
    assert (out.count(PROMPT), game.turns) == (2, ())


@pytest.mark.parametrize("typed", ["2", "second-wind", "SECOND WIND", " Second  wind "])
def test_a_card_is_chosen_by_number_id_or_name(sit, typed):
    game = position(["jab second-wind", "jab"])
    assert "Ann gains 2 lives." in sit(game, f"\n{typed}\n\n1\n")


def test_a_hand_of_banned_cards_is_not_asked_for_one(sit):
    out = sit(position(["jab", "trip"], banned=("attack", None)), "\n\n\n1\n")
    assert "Ann had no legal card. Bob plays Trip" in out


def test_playing_again_keeps_the_score_and_nothing_else(cli):
    out = cli(*PLAY, "--record", "g.json", typed="1\nresign\nperhaps\ny\nresign\nn\n").out
    assert "Score: You 0, Computer 2" in out
    second = json.loads(Path("g-2.json").read_text())
    assert ([len(draws) for draws in second["draws"]], second["turns"]) == ([4, 4], [])
    assert out.count("hand 4  deck 32") == 4


@pytest.mark.parametrize("name", ["[bold]x[/]", "李" * 40, "w" * 40])
def test_names_stay_text_within_80_columns(cli, name):
    out = cli(*PLAY, "--names", name, name, "--rule", "lives=100", typed="1\n" * 400).out
    assert name in out
    assert "Game over" in out
    assert max(map(cell_len, out.splitlines())) <= 80


def test_the_package_plays_by_itself():
    command = [sys.executable, "-m", "littlegames.mindreader"]
    run = subprocess.run(command, input=b"1\n" * 200, capture_output=True, check=True)
    assert b"Score: You" in run.stdout


def test_the_default_opponent_plays_cards_that_have_code_of_their_own(sit):
    class Sting(Attack):
        name, text = "Sting", "1 damage"

        def play_card(self, play):
            play.hurt(1)

    assert "Computer plays Sting" in sit(Game(Rules(cards=[Sting()] * 9)), "1\n")


def test_bots_hear_how_each_game_ended(sit):
    class Listener:
        def choose(self, view):
            return view.legal[0]

        def game_over(self, view):
            heard.append(view.result)

    heard = []
    sit(Game(Rules(), (Player("You"), Player("Bot", Listener()))), "resign\nn\n")
    assert heard == ["won"]


AFTER_A_LONG_SESSION = ["sh", "-c", 'seq -f "earlier %g" 40; exec "$@"', "sh", *COMMAND]


@pytest.mark.parametrize("saves_alternate", [False, True])
def test_two_players_leave_nothing_on_the_screen_or_in_its_scrollback(saves_alternate):
    argv = ("mindreader", "--two-players", "--seed", 1, "--rule", "hand=20")
    terminal = Terminal(
        *argv, command=AFTER_A_LONG_SESSION, rows=12, saves_alternate=saves_alternate
    )
    for _ in range(2):
        terminal.child.expect_exact("(q to quit): ")
        assert not [card for card in CARDS if card.name.lower() in terminal.text().lower()]
        terminal.child.sendline("")
        terminal.answer(PROMPT, "cards")
        terminal.child.expect_exact(PROMPT)
        assert "Mind Probe" in terminal.text()
        terminal.child.sendline("haymaker")
    terminal.answer("(q to quit): ", "q")
    assert terminal.finish() == 0
    assert {card.id for card in CARDS if card.name in terminal.text()} == {"haymaker"}
    assert re.findall(r"earlier (\d+)", terminal.text()) == [str(n) for n in range(1, 41)]
    assert "Welcome" in terminal.text()


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_leaving_in_the_middle_of_a_choice_takes_the_hand_away(key, status):
    terminal = Terminal("mindreader", "--two-players")
    terminal.answer("(q to quit): ", "")
    terminal.child.expect_exact(PROMPT)
    assert [card for card in CARDS if card.name in terminal.text()]
    terminal.child.sendcontrol(key)
    assert terminal.finish() == status
    assert not [card for card in CARDS if card.name in terminal.text()]
    assert re.search("Welcome.*Goodbye", terminal.text(), re.S)


def test_without_colour_the_screen_says_the_same():
    screens = []
    for env in ({}, {"NO_COLOR": "1"}):
        terminal = Terminal(*PLAY, "--unrecorded", **env)
        for typed in ("1", "quit"):
            terminal.answer(PROMPT, typed)
        terminal.finish()
        screens.append(terminal)
    assert screens[0].text() == screens[1].text()
    assert ["\x1b[31m" in terminal.logged for terminal in screens] == [True, False]


def test_the_rules_alone_load_no_console_and_the_console_no_numpy():
    program = """
import sys
from littlegames.mindreader import Game
game = Game()
assert "rich" not in sys.modules
game.run()
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], input=b"1\n", capture_output=True, check=True)


def game_with(name, **rules):
    """Both players hold two of a card with this name, and a Jab."""
    made = card(name, "throw", damage=2, heal=20, draw=5, ban="attack", probe=True)
    return position([f"jab {made.id} {made.id}"] * 2, cards={made: 20, CARDS[0]: 3}, **rules), made


@pytest.mark.parametrize("name", ["Hand Grenade", "Card Shark", "Help Me", "Q Tip", "Info Jab"])
def test_a_card_whose_name_begins_with_a_command_is_played_by_name(sit, name):
    game, made = game_with(name)
    out = sit(game, f"\ninfo {name}\n{name}\n\n{name.upper()}\n")
    assert f"{name} (throw): 2 damage" in out
    assert game.turns[0].played == (made, made)


@pytest.mark.parametrize("name", ["W" * 24, "李" * 24, "李 x" * 8])
def test_the_longest_names_fit(sit, name):
    game, made = game_with(name, lives=100, tie_effects=True)
    out = sit(game, f"\ncards\n{name}\n\n{name}\n\ndiscards\n")
    assert game.turns[0].played == (made, made)
    assert max(map(cell_len, out.splitlines())) <= 80


def table_of(game, seat, capsys):
    Screen().position(seat, game.view(seat), ["Ann", "Bob"])
    return " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("seat", [0, 1])
def test_the_table_names_both_decks_and_counts_their_cards(seat, capsys):
    def counted(words):
        return {kind: int(copies) for copies, kind in re.findall(r"(\d+) (\w+?)s?\b", words)}

    decks, whole_hands = ["brawler", "fortress"], 0
    for game in random_play(Rules(cards=decks, lives=100), 1):
        me, them = game.players[seat], game.players[1 - seat]
        table = table_of(game, seat, capsys)
        pattern = rf"Their deck \({decks[1 - seat]}\)(.*) Your deck \({decks[seat]}\): "
        theirs, mine = re.search(pattern + r"(empty|(?:\d+ [a-z]+,? )+)", table).groups()
        hidden = Counter(them.deck + them.hand) - Counter(them.side().known)
        assert counted(theirs) == Counter(card.type for card in hidden.elements() if them.deck)
        assert counted(mine) == Counter(card.type for card in me.deck)
        shown = f"Their whole hand: {wording.list_cards(them.hand)}" in table
        assert shown == ("whole hand:" in table) == bool(them.hand and not them.deck)
        whole_hands += shown
    assert whole_hands


def test_the_table_is_the_same_whichever_unseen_cards_they_hold(capsys):
    deals = [("jab", "trip"), ("trip", "jab")]
    games = [position(["guard", hand], ["guard", deck]) for hand, deck in deals]
    assert table_of(games[0], 0, capsys) == table_of(games[1], 0, capsys)


def test_no_card_can_be_named_as_a_word_of_the_prompt():
    words = {typed.split()[0] for typed in prompt.COMMANDS} | {
        *prompt.SHORT,
        *prompt.SHORT.values(),
    }
    assert words - {"CARD", "?"} == PROMPT_WORDS


def test_the_rules_tell_both_players_whose_deck_is_which(sit):
    game = position(["jab", "jab"], cards=["classic", CardSet({CARDS[0]: 9})])
    out = re.sub(r"\s+", " ", sit(game, "\nrules\n1\n\nrules\n"))
    assert out.count("The deck is 36 cards for Ann and 9 cards for Bob.") == 2


def test_a_program_can_bring_its_own_hints(sit):
    console = Console(lambda view: [f"Try {view.legal[0].name}."])
    assert "Try Jab." in sit(position(["jab", "jab"]), "\nhint\n", console)
