"""The one error that commands report as a message, with exit status 2."""

from collections.abc import Iterator
from contextlib import contextmanager


class BadInputError(ValueError):
    """An argument, file or bot cannot be used. The message names the cause."""


class FieldError(BadInputError):
    """A fault in one rule, column or file. `problem` is what a form says beside that `field`."""

    def __init__(self, message: str, field: str = "", problem: str = "") -> None:
        super().__init__(message)
        self.field, self.problem = field, problem

    @classmethod
    def of_rule(cls, rule: str, problem: str) -> "FieldError":
        return cls(f"{rule} {problem}", rule, problem)


def install_advice(extra: str) -> str:
    return (
        f'this needs the {extra} extra: run pip install ".[{extra}]" in the project\'s folder, '
        f"or install the wheel again with [{extra}] after its name"
    )


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into a message that says which extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(install_advice(extra), name=error.name) from None


def cause_of(error: OSError | ValueError) -> str:
    """The error's message, without the number and the path that the system adds."""
    return getattr(error, "strerror", None) or str(error)


@contextmanager
def blame(source: object, field: str = "") -> Iterator[None]:
    """Report a `ValueError` or `OSError` as the fault of `source`, such as a file or a flag."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInputError(f"{source}: {cause_of(error)}") from None
    except FieldError as error:
        raise FieldError(f"{source}: {error}", error.field, error.problem) from None
    except ValueError as error:
        if field:
            raise FieldError(f"{source}: {error}", field, str(error)) from None
        raise BadInputError(f"{source}: {error}") from None
