"""`littlegames` alone: a menu of the games."""

from littlegames.text.streams import read_line

ENTRIES = (
    ("Silly Card Game: no choices, only stacks and queues", ["silly"]),
    ("Mind Reading Card Game, against the computer", ["mindreader"]),
    ("Mind Reading Card Game, two players at this keyboard", ["mindreader", "--two-players"]),
    ("Both games in the browser, against the computer or a friend", ["serve"]),
)


def choose() -> list[str]:
    """Ask what to play, and return the arguments of that command."""
    print("Welcome to littlegames!\n")
    answers: dict[str, list[str]] = {}
    for number, (title, argv) in enumerate(ENTRIES, 1):
        print(f"  {number}  {title}")
        answers[str(number)] = argv
        answers.setdefault(argv[0], argv)
    print("\n`littlegames --help` lists everything else.\n")
    while True:
        try:
            answer = read_line(f"Choose 1 to {len(ENTRIES)}, or q to quit: ").casefold()
        except EOFError:
            answer = "q"
        if answer in {"q", "quit", "exit"}:
            print("Goodbye!")
            raise SystemExit(0)
        if answer in answers:
            print()
            return answers[answer]
        print("That is not on the menu.")
