from collections.abc import Sequence

from ._results import Level

__all__ = ["LimitError", "__version__", "call", "clauses"]

__version__: str

class LimitError(Exception):
    levels: Sequence[Level]
    """From `design`, those made so far."""

def call(name: str, input: bytes, options: str) -> str: ...
def clauses(input: bytes, options: str) -> list[list[int]]: ...
