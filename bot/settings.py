"""What the host configures: the bot's token, where its database is, and how users can reach them."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

ENV_FILE = Path(".env")
LONGEST_CONTACT = 500

HOW_TO_GET_A_TOKEN = """\
To get a token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Copy .env.example to .env, and paste the token after DISCORD_TOKEN= there."""


class HostError(Exception):
    """Something that only whoever hosts the bot can put right. The message says how."""


@dataclass(frozen=True)
class Settings:
    """The host's choices."""

    database: Path
    token: str = field(repr=False)
    contact: str = ""

    def require_token(self) -> str:
        """Return the token, unless it is missing or could not be one."""
        if not self.token:
            raise HostError(f"DISCORD_TOKEN is not set.\n{HOW_TO_GET_A_TOKEN}")
        if not re.fullmatch(r"[\w.-]+", self.token, re.ASCII):
            raise HostError(
                "DISCORD_TOKEN holds a space or another character that no token has. "
                f"Paste the token alone.\n{HOW_TO_GET_A_TOKEN}"
            )
        return self.token


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    """Read the settings from the environment and, for those it lacks, from `env_file`."""
    try:
        saved = dotenv_values(env_file, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise HostError(f"{env_file} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise HostError(f"{env_file} cannot be read: {error.strerror}.") from None
    token = os.environ.get("DISCORD_TOKEN", saved.get("DISCORD_TOKEN")) or ""
    if chosen := os.environ.get("HUE_AND_CRY_DB"):
        database = Path(chosen).expanduser()
    elif chosen := saved.get("HUE_AND_CRY_DB"):
        database = env_file.parent / Path(chosen).expanduser()
    else:
        database = user_data_path("hue-and-cry", appauthor=False) / "hue-and-cry.sqlite3"
    contact = (os.environ.get("HUE_AND_CRY_CONTACT") or saved.get("HUE_AND_CRY_CONTACT") or "").strip()
    if len(contact) > LONGEST_CONTACT:
        raise HostError(f"HUE_AND_CRY_CONTACT is over {LONGEST_CONTACT} characters. Link to a page instead.")
    return Settings(database.resolve(), token.strip(" \t\r\n\"'").removeprefix("Bot "), contact)
