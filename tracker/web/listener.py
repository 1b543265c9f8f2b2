"""Taking connections at a bounded pace, since the server shares its event loop with the game master's keys.

aiohttp's own listener has no limit on connections, and none on the time that a request's headers may take.
"""

import asyncio
import errno
import socket
from collections.abc import Callable
from typing import cast

from rules.text import Refusal, msg
from tracker.web import limits

USUAL_PORT = 8420
_PORTS_TRIED = 20
# The pause after each connection, which is what keeps a flood to a small share of the time.
_PAUSE_SECONDS = 0.004


def listen(host: str, port: int | None) -> socket.socket:
    """Open a listening socket. Without a port, it takes the first that is free from the usual one on."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for tried in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else (port,):
        try:
            return socket.create_server((host, tried), family=family)
        except (OSError, TypeError) as error:
            code = getattr(error, "errno", None)
            if code == errno.EACCES:
                problem = msg("This user may not listen on port {port}.", port=str(tried))
            elif code == errno.EADDRINUSE:
                problem = msg("Port {port} is taken by another program.", port=str(tried))
            else:
                raise Refusal(msg("“{host}” is not an address of this machine.", host=host)) from None
    raise Refusal(problem)


class Listener:
    def __init__(self, sock: socket.socket, make_handler: Callable[[], asyncio.Protocol]) -> None:
        self._socket, self._make_handler = sock, make_handler
        self._connections: set[_Connection] = set()
        self._requests = limits.RateLimit(*limits.REQUESTS)
        sock.setblocking(False)

    async def run(self) -> None:
        """Accept connections until cancelled, and then drop them all."""
        try:
            while True:
                await self._accept()
                await asyncio.sleep(_PAUSE_SECONDS)
        finally:
            self._socket.close()
            for connection in list(self._connections):
                connection.transport.abort()

    def keep_open(self, transport: object) -> None:
        """Lift the deadline from a connection that has shown a key and is to stay."""
        for connection in self._connections:
            if connection.transport is transport:
                connection.deadline.cancel()

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            client, (device, *_) = await loop.sock_accept(self._socket)
            if self._has_room_for(device) and self._requests.take(device):
                connection = _Connection(device, self._make_handler(), self._connections)
                await loop.connect_accepted_socket(lambda: connection, client)
            else:
                client.close()
        except OSError:
            # The client has gone already, or the system is out of descriptors for now.
            return

    def _has_room_for(self, device: str) -> bool:
        own = sum(connection.device == device for connection in self._connections)
        return own < limits.CONNECTIONS_OF_A_DEVICE and len(self._connections) < limits.CONNECTIONS


class _Connection(asyncio.Protocol):
    """Hands everything on to aiohttp's handler, until the client has sent too much or taken too long."""

    def __init__(self, device: str, handler: asyncio.Protocol, open_ones: "set[_Connection]") -> None:
        self.device, self._handler, self._open_ones = device, handler, open_ones
        self._received = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.deadline = asyncio.get_running_loop().call_later(limits.PATIENCE_SECONDS, self.transport.abort)
        self._open_ones.add(self)
        self._handler.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > limits.CONNECTION_BYTES:
            self.transport.abort()
        else:
            self._handler.data_received(data)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        self.deadline.cancel()
        self._open_ones.discard(self)
        self._handler.connection_lost(error)
