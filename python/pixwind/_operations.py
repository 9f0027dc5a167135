"""The base of Pipeline, with a method for each option. `make docs` writes its stubs."""

from ._methods import add_methods


class Operations:
    __slots__ = ()


add_methods(Operations)
