"""Format 2 to 3: one position for each character, in place of the copies that the layers kept.

A sheet names its system, where it had a flag for Pathfinder.
"""

from rules.storage.data import Data, Kind, tagged

_FIRE_STEP, _SEWER_DEPTH = 30, 10
_HAZARDS = ("fire", "crowd", "sewer")


def upgrade(kind: Kind, data: Data) -> Data:
    """Any value of format 2, in format 3."""
    if kind is Kind.ACTION:
        for action in tagged(data):
            if action["type"] == "arrive":
                _gather(action["character"])
    if kind is Kind.SCENE:
        _upgrade_scene(data)
    _name_systems(data)
    return data


def _name_systems(data: Data) -> None:
    if isinstance(data, dict):
        if isinstance(data.get("pathfinder"), bool) and data.pop("pathfinder"):
            data["system"] = "pf1"
        data = list(data.values())
    if isinstance(data, list):
        for part in data:
            _name_systems(part)


def _gather(character: Data) -> Data:
    character["position"] = {key: character.pop(key) for key in ("flight", "height") if key in character}
    return character["position"]


def _by_id(layer: Data, name: str) -> dict[int, Data]:
    """A map of characters' parts. A scene file has their ids as text."""
    return {int(who): part for who, part in layer.get(name, {}).items()}


def _upgrade_scene(scene: Data) -> None:
    scene.pop("out_of_turn", None)
    scene["settings"] = {"moments": False, "system": "3.5", **scene.get("settings", {})}  # as it was played
    everyone = [
        *scene.get("cast", {}).values(),
        *(absence["character"] for absence in scene.get("absent", ())),
    ]
    positions = {character["id"]: _gather(character) for character in everyone}
    layers = {layer["type"]: layer for layer in scene.get("layers", ())}
    for name in _HAZARDS:
        _hazard(layers.get(name, {}), positions)
    _rides(layers.get("rides", {}), positions)
    if chase := layers.get("score-chase") or layers.get("speed-chase"):
        _chase(chase, positions)
    if fight := layers.get("fight"):
        _fight(fight, chase, positions)


def _hazard(hazard: Data, positions: dict[int, Data]) -> None:
    for who, part in (_by_id(hazard, "people") | _by_id(hazard, "away")).items():
        depth = _SEWER_DEPTH if hazard["type"] == "sewer" else _FIRE_STEP * part.pop("steps", 0)
        part.pop("running", None)
        if who in positions and "feet" in part:
            positions[who]["along"] = part.pop("feet")
        if part.pop("inside", False) and who in positions:
            positions[who].setdefault("within", {})[hazard["type"]] = depth


def _rides(rides: Data, positions: dict[int, Data]) -> None:
    for who, beast in _by_id(rides, "mounts").items():
        positions[who]["mount"] = beast
    rides.pop("mounts", None)
    for cart in rides.get("carts", ()):
        for who in cart.pop("aboard", ()):
            positions[who]["cart"] = cart["number"]


def _chase(chase: Data, positions: dict[int, Data]) -> None:
    """Each band had a street of its own. With no route, its quarry is put at 0."""
    places = _by_id(chase, "places")
    for who, runner in (_by_id(chase, "runners") | _by_id(chase, "away")).items():
        if who in positions:
            place = places.get(who, {})
            behind = runner.get("gap", 0) if runner["side"] == "pursuing" else 0
            along = place.pop("at", 0) if who in places else chase.get("head", 0) - behind
            positions[who] |= {
                "street": runner.get("band", 0),
                "along": along,
                "hanging": place.pop("hanging", None),
            }
            place.pop("below", None)
            if "route" in chase and who not in places:
                chase.setdefault("places_away", {})[who] = {}


def _fight(fight: Data, chase: Data | None, positions: dict[int, Data]) -> None:
    """Each band's fight had a line of its own, which is laid on the chase where its last quarry stands."""
    rears, fighters, runners = (
        _by_id(fight, "rears"),
        _by_id(fight, "fighters"),
        _by_id(chase or {}, "runners"),
    )
    quarry = [(runner.get("band", 0), who) for who, runner in runners.items() if runner["side"] == "fleeing"]
    offsets = {
        band: min((positions[who]["along"] for its, who in quarry if its == band), default=0) - rear
        for band, rear in rears.items()
    }
    for who, fighter in fighters.items():
        position, band = positions[who], fighter.pop("band", 0)
        stood = {"street": band, "along": fighter.pop("at", 0) + offsets.get(band, 0)}
        stood["hanging"] = position.get("height", 0) if fighter.pop("hanging", False) else None
        stood |= {"edge": fighter.pop("edge")} if "edge" in fighter else {}
        position |= {} if fight.get("done") else stood
        fighter.pop("gap", None)
    if roofs := fight.get("roofs"):
        roofs.pop("staged", None)
        roofs["origin"] = next(iter(offsets.values()), 0)
    fight.pop("rears", None)
    resumes_after = fight.pop("resumes_after", 0)
    if chase and chase.get("suspended") and not fight.get("done"):
        chase |= {"embattled": list(rears), "resumes_after": resumes_after}
        fight["done"] = not fighters
