"""What the GM can do with one tap."""

from rules.choices import Lever
from rules.registry import LAYERS
from rules.scene import Scene


def levers(scene: Scene) -> list[Lever]:
    """The calls on the layers in the scene, and then those that would start another."""
    found = [
        lever
        for layer in scene.layers
        for lever in layer.levers(scene)
        if not layer.done or lever.action.after_end
    ]
    found += (lever for kind in LAYERS for lever in kind.openings(scene))
    return [lever for lever in found if not scene.over or lever.action.after_end]
