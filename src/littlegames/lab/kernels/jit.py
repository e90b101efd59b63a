"""How kernels are compiled, and where the machine code is kept."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.extending import register_jitable
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without Numba's reference counts.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
PACKAGE = Path(__file__).parents[2]
# Every file whose code or constants a kernel can hold. A test follows their imports.
COMPILED_FROM = (
    *("lab/kernels/*.py", "lab/statistics/tally.py"),
    *("lab/training/batches.py", "lab/training/evaluation.py"),
    *("lab/training/critic.py", "lab/training/lookahead.py"),
    *("bots/arrays.py", "bots/facts.py", "bots/outcomes.py", "bots/mixes.py"),
    *("bots/networks/*.py", "bots/reading/*.py"),
    *("bots/levels/easy.py", "bots/levels/normal.py"),
    *("mindreader/rules.py", "mindreader/card_set.py", "mindreader/cards/*.py"),
    "mindreader/view.py",
    "support/names.py",
    "support/numbers.py",
)


@cache
def cache_folder() -> Path | None:
    """A writable cache folder, named by a hash of the kernels' source. None if there is none.

    Numba notices a change only in a kernel's own file, not in what it imports. The hash covers
    both.
    """
    sources = sorted(path for pattern in COMPILED_FROM for path in PACKAGE.glob(pattern))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("littlegames"), digest)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


class _SelfRepairingCache(FunctionCache):  # type: ignore[misc]
    """Discards a damaged file, as left by a power cut. Numba's own cache would keep raising."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # A damaged pickle can raise anything.
            self.flush()
            return None  # Numba then compiles the kernel, and saves it anew.


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It frees the GIL, so threads use all cores."""
    compiled = numba.njit(nogil=True, **OPTIONS)(function)
    if folder := cache_folder():
        config: Any = numba.config
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            compiled._cache = _SelfRepairingCache(function)  # in place of `cache=True`
        finally:
            config.CACHE_DIR = usual
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """Let kernels call a plain function, which is inlined into them."""
    register_jitable(forceinline=True, **OPTIONS)(function)
    return function


def subroutine(function: Function) -> Function:
    """Let kernels call a plain function without inlining it: for long code that seldom runs."""
    register_jitable(**OPTIONS)(function)
    return function
