"""The module _arrays, imported at its first use: NumPy's import starts its BLAS threads."""

import importlib
from typing import TYPE_CHECKING

__all__ = ["arrays"]

if TYPE_CHECKING:
    from . import _arrays as arrays
else:

    class _Arrays:
        def __getattr__(self, name):
            value = getattr(importlib.import_module("._arrays", __package__), name)
            setattr(self, name, value)
            return value

    arrays = _Arrays()
