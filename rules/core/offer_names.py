"""Finding the offer that someone means by the words on its button."""

from collections.abc import Callable, Iterable, Sequence

from rules.core.character import Character
from rules.core.choices import Offer
from rules.core.errors import RuleError
from rules.core.names import essence, matching, named
from rules.core.offers import barred_offers, offers, why_not
from rules.core.scene import Scene


def full_name(offer: Offer) -> str:
    """A label that makes sense outside its menu, as "Slow" does not."""
    if not offer.menu or ":" in offer.label or offer.label == offer.menu.label:
        return offer.label
    return f"{offer.menu.label}: {offer.label}"


def open_offers(scene: Scene, character: Character) -> list[Offer]:
    """All that the character can do now, once each, though two layers offer it."""
    found: dict[str, Offer] = {}
    for offer in offers(scene, character):
        found.setdefault(offer.key, offer)
    return list(found.values())


def offers_named(scene: Scene, character: Character, typed: str, target: Character | None) -> list[Offer]:
    """The offers that the words could mean, or a refusal that says why none is open.

    A menu's label means all that is in it. With no words, every offer is meant.
    """
    every, typed = open_offers(scene, character), typed.strip().rstrip("….")
    pool = [offer for offer in every if target is None or offer.key.endswith(f".{target.id}")]
    unaimed = {f"{offer.key}.{target.id}": offer for offer in every} if target else {}

    def labels(offer: Offer) -> list[str]:
        own = [offer.label, offer.caption, full_name(offer)]
        if target:
            own += [offer.label.replace(target.name, "someone"), offer.label.removesuffix(f": {target.name}")]
        return own + (labels(unaimed[offer.key]) if offer.key in unaimed else [])

    def keys(offer: Offer) -> list[str]:
        return [offer.key, offer.key.removesuffix(f".{target.id}") if target else ""]

    def menu(offer: Offer) -> list[str]:
        return [offer.menu.label] if offer.menu else []

    for names in (labels, menu, keys):
        if found := [offer for offer in pool if not typed or named(typed, _bare(names(offer)))]:
            return _outside_menus(found) if typed else found
    _refuse_if_barred(scene, character, typed, target)
    if found := _near(typed, pool, labels):
        return _outside_menus(found)
    if target and (found := _near(typed, every, lambda offer: [offer.label, offer.caption])):
        raise RuleError(f"{found[0].label} cannot be aimed at {target.name} now. Leave out the target.")
    raise RuleError(why_not(scene, character))


def _refuse_if_barred(scene: Scene, character: Character, typed: str, target: Character | None) -> None:
    """Most barred offers have no label, so they are known by the words of their key."""
    for offer in barred_offers(scene, character):
        verb, _, aim = offer.key.partition(".")
        is_aimed_alike = aim == (str(target.id) if target else "")
        if is_aimed_alike and (named(typed, [offer.label]) or set(essence(verb)) <= set(essence(typed))):
            raise RuleError(offer.barred, offer.remedy)


def _bare(labels: Iterable[str]) -> list[str]:
    return [label.rstrip("….") for label in labels if label]


def _near(typed: str, pool: Sequence[Offer], labels: Callable[[Offer], list[str]]) -> list[Offer]:
    """Those with all the typed words. Part of a word is too little to spend an action on."""
    meant = set(matching(typed, (name for offer in pool for name in _bare(labels(offer))), whole_words=True))
    return [offer for offer in pool if meant.intersection(_bare(labels(offer)))]


def _outside_menus(found: list[Offer]) -> list[Offer]:
    """A button of its own comes before the like of it in a menu."""
    return [offer for offer in found if not offer.menu] or found
