"""The rules as played, for `/rules` and the docs. A module here adds to the book by defining `CHAPTER`."""

from importlib import import_module
from pkgutil import iter_modules

from bot.render.rulebook.entries import Chapter


def chapters() -> list[Chapter]:
    """Every chapter, in the book's order."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    found: list[Chapter] = [module.CHAPTER for module in modules if hasattr(module, "CHAPTER")]
    return sorted(found, key=lambda chapter: (chapter.number, chapter.title))
