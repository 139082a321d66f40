import logging

from bot.cli.process import TokenHidingFormatter


def test_the_log_never_holds_the_token_even_in_a_traceback():
    error = ValueError("bad header: Bot s3cret.token")
    record = logging.LogRecord(
        "discord", logging.ERROR, "", 0, "sent %s", ("s3cret.token",), (ValueError, error, None)
    )
    entry = TokenHidingFormatter("s3cret.token").format(record)
    assert "s3cret" not in entry
    assert entry.count("[token]") == 2
