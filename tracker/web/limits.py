"""What the server grants a client. docs/phones.md states each of these."""

from time import monotonic

BODY_BYTES = 2_048
# All that one connection may send, headers included.
CONNECTION_BYTES = 16_384
CONNECTIONS = 128
CONNECTIONS_OF_A_DEVICE = 24
# A page beyond these takes the place of the oldest, which is most often one that a sleeping phone left.
PAGES_OF_THE_TABLE = 16
PAGES_OF_A_HERO = 4
# For sending a request, and for taking in an answer.
PATIENCE_SECONDS = 10.0

# Each is how many may come at once, and how many a second after that.
REQUESTS = 60, 10.0
ACTIONS = 10, 2.0
GUESSES = 10, 0.1

_REMEMBERED = 1_024


class RateLimit:
    """A token bucket for each client."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        # The time at which each bucket will be full again, with the latest client last.
        self._full_at: dict[object, float] = {}

    def allows(self, client: object) -> bool:
        return (self._full_at.get(client, 0) - monotonic()) * self._per_second <= self._burst - 1

    def take(self, client: object) -> bool:
        """Take one of a client's tokens, and say whether there was one."""
        if not self.allows(client):
            return False
        self._full_at[client] = max(self._full_at.pop(client, 0), monotonic()) + 1 / self._per_second
        if len(self._full_at) > _REMEMBERED:
            del self._full_at[next(iter(self._full_at))]
        return True
