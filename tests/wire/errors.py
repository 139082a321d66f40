"""Discord's error replies."""


class ApiError(Exception):
    """Ends a request with an HTTP status and one of Discord's error codes."""

    def __init__(self, status, code, message):
        super().__init__(message)
        self.status = status
        self.code = code


class MalformedError(ApiError):
    """A request that is a bug in the bot. It fails the test even if the bot swallows the reply."""

    def __init__(self, message):
        super().__init__(400, 50035, message)


def refuse_any(problems):
    """Turn a request away if a check found anything wrong with it."""
    if found := "; ".join(problems):
        raise MalformedError(found)
