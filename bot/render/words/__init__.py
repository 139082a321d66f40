"""The words for events and layers. Each module here registers its own with `bot.render.words.telling`."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
