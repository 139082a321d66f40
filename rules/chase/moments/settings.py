"""The house rules of moments."""

from rules.core.settings import MOMENTS, AnySetting, Number, Toggle

LEVEL = Number(
    "moment_level", 0, "The level that moments' DCs are set for; off follows the party.", 1, 20, True
)
NIGHT = Toggle("night", False, "Moments are those of the night.")
MOMENT_SETTINGS: tuple[AnySetting, ...] = (MOMENTS, LEVEL, NIGHT)
