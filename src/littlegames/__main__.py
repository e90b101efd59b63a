"""`python -m littlegames` is the `littlegames` command."""

from littlegames.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
