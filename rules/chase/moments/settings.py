"""The house rules of moments."""

from rules.core.settings import MOMENTS, AnySetting, Toggle

NIGHT = Toggle("night", False, "Moments are those of the night.")
MOMENT_SETTINGS: tuple[AnySetting, ...] = (MOMENTS, NIGHT)
