"""The house rules of moments."""

from rules.core.settings import MOMENTS, AnySetting, Toggle

NIGHT = Toggle("night", False, "It is night, in the moments and in the picture.")
MOMENT_SETTINGS: tuple[AnySetting, ...] = (MOMENTS, NIGHT)
