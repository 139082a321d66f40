"""Format 1 to 2: tags that are not class names, a journal apart from the scene, and absences."""

import re

from rules.storage.data import Data, Kind, tagged

_JOURNAL = ("log", "recent", "secrets", "secret_count", "former")
_PLAYER_UNKNOWN = 0


def upgrade(kind: Kind, data: Data) -> Data:
    """Any value of format 1, in format 2."""
    for part in tagged(data):
        part["type"] = re.sub(r"(?<!^)(?=[A-Z])", "-", part["type"]).lower()
        if part["type"] == "rolled" and part.get("assumed"):
            part["unknown"] = [part["stat"]]
    if kind is Kind.SCENE:
        for layer in data.get("layers", ()):
            _keep_strays(data, layer)
        data["journal"] = {key: data.pop(key) for key in _JOURNAL if key in data}
    return data


def _keep_strays(scene: Data, layer: Data) -> None:
    """Of those who left, format 1 kept only the names of the ones who had lost the trail."""
    names = {int(who): name for who, name in scene.get("former", {}).items()}
    for who in layer.pop("strays", ()):
        if name := names.get(who):
            character = {"id": who, "name": name, "sheet": {"name": name}, "player": _PLAYER_UNKNOWN}
            absence = {"character": character, "round": scene.get("round", 1), "sent_off": True}
            scene.setdefault("absent", []).append(absence)
            layer.setdefault("away", {})[who] = {"side": "pursuing", "fate": "lost the trail"}
