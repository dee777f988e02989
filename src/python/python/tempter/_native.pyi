__all__ = ["LimitError", "__version__", "call"]

__version__: str

class LimitError(Exception): ...

def call(name: str, input: bytes, options: str) -> str: ...
