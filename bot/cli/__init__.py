"""The `hue-and-cry` command.

Each subcommand imports what it needs when it runs, so that `--help` and `sheet` do not wait for discord.py.
"""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.settings import ENV_FILE, HOW_TO_GET_A_TOKEN, HostError, load_settings
from rules.core.errors import RuleError

# The systemd unit does not restart after this status, since trying again cannot help.
NEEDS_ATTENTION = 2


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows would otherwise take a code page that lacks most names' letters.
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    try:
        return _dispatch(arguments)
    except (HostError, RuleError) as error:
        print(error, file=sys.stderr)
        return NEEDS_ATTENTION
    except ConnectionError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hue-and-cry",
        description="A Discord bot that runs d20 chases and city hazards.",
        epilog="With no command: run the bot if there is a token, and otherwise open the practice table.",
    )
    parser.add_argument("--env-file", type=Path, metavar="FILE", help="read settings from FILE, not .env")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    command("run", "run the bot")
    practice = command("practice", "try the bot in your browser, with no Discord account")
    practice.add_argument("--port", type=int, default=0, help="the port on 127.0.0.1 (default: any free one)")
    practice.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(port=0, no_browser=False)
    command("invite", "print the link that adds the bot to a server")
    doctor = command("doctor", "check the token, the database and the connection to Discord")
    doctor.add_argument(
        "--channel", type=_channel_id, metavar="ID", help="also post, edit, read back and delete a card there"
    )
    backup = command("backup", "copy the database; safe while the bot runs")
    backup.add_argument(
        "file", type=Path, nargs="?", default=Path(), help="a new file, or a folder (default: this one)"
    )
    restore = command("restore", "put a backup in the database's place; stop the bot first")
    restore.add_argument("file", type=Path, help="the backup")
    sheet = command("sheet", "show what the bot reads from a character sheet or stat block")
    sheet.add_argument("file", type=Path, help="the sheet")
    sheet.add_argument("--json", action="store_true", help="print JSON")
    chase = command("chase", "show what the bot reads from a chase's text")
    chase.add_argument("file", type=Path, help="the chase")
    chase.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _channel_id(typed: str) -> int:
    if not (typed.isascii() and typed.isdecimal() and len(typed) <= 20 and int(typed)):
        raise argparse.ArgumentTypeError(
            "that is not a channel's id. In Discord, turn on Developer Mode and use Copy Channel ID."
        )
    return int(typed)


def _dispatch(arguments: argparse.Namespace) -> int:
    if arguments.command == "sheet":
        from bot.importers.sheets.command import describe_file

        print(describe_file(arguments.file, as_json=arguments.json))
        return 0
    if arguments.command == "chase":
        from bot.importers.chases.command import describe_chase

        print(describe_chase(arguments.file, as_json=arguments.json))
        return 0
    if arguments.env_file and not arguments.env_file.is_file():
        raise HostError(f"There is no settings file at {arguments.env_file}.")
    settings = load_settings(arguments.env_file or ENV_FILE)
    match arguments.command or ("run" if settings.token else None):
        case "run":
            from bot.cli.run import run

            run(settings)
        case "invite":
            from bot.cli.account import invite

            print(invite(settings))
        case "doctor":
            from bot.cli.doctor import doctor

            return 0 if doctor(settings, arguments.channel) else NEEDS_ATTENTION
        case "backup":
            from bot.cli.backup import back_up

            print(f"Backed up to {back_up(settings.database, arguments.file)}")
        case "restore":
            from bot.cli.backup import restore

            print(restore(arguments.file, settings.database))
        case _:
            from bot.cli.practice import practice

            if arguments.command is None:
                print(f"With no DISCORD_TOKEN, the practice table opens instead.\n{HOW_TO_GET_A_TOKEN}\n")
            practice(arguments.port, open_browser=not arguments.no_browser)
    return 0
