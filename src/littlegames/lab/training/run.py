"""Training the shipped networks one after another, in a folder that can be taken up again."""

import json
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from littlegames.bots.networks.forms import CLASSIC_FORM, GENERAL_FORM
from littlegames.bots.networks.layers import Layers, load, shipped
from littlegames.support.errors import BadInputError, blame
from littlegames.support.files import write_file
from littlegames.support.progress import progress_bar
from littlegames.support.seeds import stream
from littlegames.support.signals import uninterrupted

from .coaching import Coaching
from .learner import Learner, save_layers
from .made_up import made_up_rules, shipped_rules
from .sparring import SoundPlay
from .trainers import ClassicSelfPlay, MindReading, SelfPlay, Trainer

SECONDS_A_CHECKPOINT = 60
# Many rules are needed, since a network that meets few sets learns only those.
MOST_RULES, GAMES_A_RULE = 24_000, 8
# The share of each network's made-up rules that have the classic cards.
CLASSIC_SHARE = {"hard": 0.04, "coach": 0, "classic-hard": 1, "classic-coach": 1, "psychic": 0.25}


def train(folder: Path, seed: int, games: Mapping[str, int], *, from_shipped: bool = False) -> None:
    """Train each named network for its number of games, going on from any checkpoint.

    Each starts from random weights or, with `from_shipped`, from those that the package has.
    """
    with blame(folder), threadpool_limits(1, "blas"):
        _claim(folder, seed)
        for name in games:
            rng = np.random.default_rng(stream(seed, name).getrandbits(64))
            trainer = _trainer(name, rng, folder, shipped(name) if from_shipped else None)
            _train_one(trainer, folder / name, seed, games[name])
            save_layers(folder / f"{name}.npz", trainer.weights())
            print(f"Wrote {name}.npz after {trainer.learner.games:,} games.", flush=True)


def _claim(folder: Path, seed: int) -> None:
    """Keep one run from going on with, or writing over, another's files."""
    note = folder / "seed.json"
    folder.mkdir(parents=True, exist_ok=True)
    if note.exists() and (other := json.loads(note.read_text())) != seed:
        raise ValueError(f"it holds a run with --seed {other!s:.30}; give that, or a new folder")
    if not note.exists() and any(folder.glob("*.npz")):
        raise ValueError("it holds weights from elsewhere; give a new folder")
    write_file(note, json.dumps(seed))


def _trainer(name: str, rng: np.random.Generator, folder: Path, start: Layers | None) -> Trainer:
    def built_on(earlier: str) -> Layers:
        if (path := folder / f"{earlier}.npz").exists():
            return load(path)
        print(f"{name} builds on the shipped {earlier}, as {folder} has none.", flush=True)
        return shipped(earlier)

    if name == "psychic":
        return MindReading(rng, SoundPlay(built_on("hard"), built_on("classic-hard")), start)
    if name.endswith("hard"):
        return SelfPlay(rng, start) if name == "hard" else ClassicSelfPlay(rng, start)
    form = GENERAL_FORM if name == "coach" else CLASSIC_FORM
    return Coaching(rng, form, built_on(form.prefix + "hard"), start)


def _restore(learner: Learner, checkpoint: Path) -> None:
    try:
        learner.restore(checkpoint)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile):
        raise BadInputError(f"{checkpoint.name} is damaged or not of this version") from None


def _train_one(trainer: Trainer, stem: Path, seed: int, games: int) -> None:
    learner, checkpoint = trainer.learner, stem.with_suffix(".checkpoint")
    if checkpoint.exists():
        _restore(learner, checkpoint)
    rng, saved = stream(seed, stem.name, learner.games), time.monotonic()
    count = min(MOST_RULES, 1 + games // GAMES_A_RULE)
    rules = made_up_rules(rng, count, CLASSIC_SHARE[stem.name])
    if not stem.name.startswith("classic"):
        # A third of the general networks' games have the decks that most people use.
        rules += shipped_rules(rng, count // 2)
    try:
        with progress_bar(games, f"games for {stem.name}") as advance:
            advance(learner.games)
            for played in trainer.train(games, rules, rng):
                advance(played)
                if time.monotonic() > saved + SECONDS_A_CHECKPOINT:
                    learner.save(checkpoint)
                    saved = time.monotonic()
    except KeyboardInterrupt as stop:
        stop.add_note(
            f"Stopped after {learner.games:,} games; the same command goes on from there."
        )
        raise
    finally:
        with uninterrupted():
            learner.save(checkpoint)
