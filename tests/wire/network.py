"""What can come between a request and its reply: delay, faults and rate limits."""

import math
import random
import time
from dataclasses import dataclass
from fnmatch import fnmatchcase

CUT = 599  # in place of a status: the connection is closed with no reply


@dataclass
class Fault:
    """Spoils the next `times` requests that match a pattern such as `POST /channels/*/messages`.

    The request waits `delay` seconds, then gets `status` if one is given. With `done` it takes effect
    first, so that only its reply is lost. A 429 asks for `retry_after` seconds, of all routes if `overall`.
    """

    pattern: str
    status: int | None = None
    code: int = 0
    delay: float = 0
    done: bool = False
    times: float = 1
    retry_after: float = 0.05
    overall: bool = False


@dataclass
class Window:
    """A rate limit's bucket: so many requests in so many seconds."""

    limit: int
    seconds: float
    used: int = 0
    resets: float = -math.inf

    @property
    def wait(self):
        return max(self.resets - time.monotonic(), 0.001)

    def admit(self):
        if (now := time.monotonic()) >= self.resets:
            self.used, self.resets = 0, now + self.seconds
        self.used += 1
        return self.used <= self.limit

    def headers(self, bucket):
        return {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(max(self.limit - self.used, 0)),
            "X-RateLimit-Reset": f"{time.time() + self.wait:.3f}",
            "X-RateLimit-Reset-After": f"{self.wait:.3f}",
        }


class Network:
    """The conditions on the line. It starts out perfect; a test sets what it needs."""

    def __init__(self):
        self.jitter = (0, 0)
        self.rate_limited = False
        self.faults = []
        self.overall = Window(50, 1)
        self._windows = {}
        self._random = random.Random(0)

    def spoil(self, pattern, **how):
        """Queue a `Fault`."""
        self.faults.append(fault := Fault(pattern, **how))
        return fault

    def take_fault(self, request_line):
        for fault in self.faults:
            if fault.times > 0 and fnmatchcase(request_line, fault.pattern):
                fault.times -= 1
                return fault
        return Fault(request_line)

    def delays(self):
        """Seconds before and after a request takes effect, so that requests can overtake each other."""
        total, share = self._random.uniform(*self.jitter), self._random.random()
        return total * share, total * (1 - share)

    def window(self, method, route):
        """A route's bucket, if it has one. Discord publishes no sizes; these are the customary ones."""
        if "channel" in route:
            return self._windows.setdefault((method, route["channel"]), Window(5, 5))
        if "application" in route and "token" in route:
            return self._windows.setdefault(route["token"], Window(5, 2))
        return None
