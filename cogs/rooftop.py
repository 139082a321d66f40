"""/rooftop: chases across a skyline."""

from typing import TypeAlias

from discord.app_commands import Group, Transform

from cogs.options import OneOf
from rules.route.tables import District

DistrictOption: TypeAlias = Transform[District, OneOf(District)]

rooftop = Group(name="rooftop", description="Chase and fight across the roofs.")
