"""Commands that need an optional part of the install."""

from importlib.util import find_spec

from littlegames.support.errors import BadInputError, install_advice

MODULES = {
    "lab": ("numba", "scipy", "matplotlib", "threadpoolctl"),
    "train": ("numba", "scipy", "threadpoolctl", "jax", "optax"),
}


def require(extra: str) -> None:
    if not all(map(find_spec, MODULES[extra])):
        raise BadInputError(install_advice(extra))
