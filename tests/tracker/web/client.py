"""A client that speaks HTTP to the real server over loopback, in whichever event loop serves it."""

import asyncio
import json
import re
from html import unescape
from urllib.parse import urlsplit

from attrs import frozen

PATIENCE = 20


@frozen
class Reply:
    status: int
    headers: dict
    body: str


def words_of(html):
    """What a reader sees of it."""
    visible = re.sub(r"<(style|script)>.*?</\1>", "", html, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", visible)).split())


class Client:
    def __init__(self, address, run):
        """`run` takes a coroutine to its end."""
        self.address, self.run = urlsplit(address), run
        assert self.address.hostname == "127.0.0.1"

    def with_key(self, key):
        return Client(f"http://{self.address.netloc}/{key}", self.run)

    def get(self, route="", **headers):
        return self.exchange(self.request("GET", route, headers))

    def post(self, route, body, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        usual = {"Content_Type": "application/json", "Content_Length": len(data)}
        return self.exchange(self.request("POST", route, usual | headers) + data)

    def preview(self, verb, aim="", **fields):
        return self.post("preview", {"verb": verb, "@aim": aim, **fields})

    def form(self, verb, aim="", **fields):
        """What a page would send after the preview."""
        meaning = re.search(r'data-meaning="(\w*)"', self.preview(verb, aim, **fields).body)
        return {"verb": verb, "@aim": aim, "@meaning": meaning[1] if meaning else "", **fields}

    def act(self, verb, aim="", **fields):
        return self.post("act", self.form(verb, aim, **fields))

    def answer(self, faces):
        return self.post("die", {"question": self.question, "faces": faces})

    @property
    def words(self):
        return words_of(self.get().body)

    @property
    def rows(self):
        """The fields of each action that can be done, by its words."""
        found = re.findall(r"""<button class="row" data-fields='(.*?)'>(.*?)</span>""", self.get().body)
        return {words_of(name): json.loads(fields) for fields, name in found}

    @property
    def card(self):
        """What the page says of the last request."""
        return words_of(re.search(r'<div id="request".*?</p>', self.get().body, re.DOTALL)[0])

    @property
    def question(self):
        found = re.search(r'name="question" value="([\w-]+)"', self.get().body)
        return found and found[1]

    def request(self, method, route, headers):
        path = self.address.path + (f"/{route}" if route else "")
        named = {"Host": self.address.netloc} | {key.replace("_", "-"): one for key, one in headers.items()}
        lines = [f"{method} {path} HTTP/1.1", *(f"{key}: {one}" for key, one in named.items()), "", ""]
        return "\r\n".join(lines).encode()

    def connect(self, data=b""):
        async def opened():
            reader, writer = await asyncio.open_connection("127.0.0.1", self.address.port, limit=2**24)
            writer.write(data)
            return reader, writer

        return self.run(opened())

    def exchange(self, data):
        """None if the server drops the connection without an answer."""
        reader, writer = self.connect(data)
        received = self.run(read_to_the_end(reader))
        writer.close()
        if not received:
            return None
        head, _, body = received.decode().partition("\r\n\r\n")
        status, *headers = head.split("\r\n")
        return Reply(int(status.split()[1]), dict(line.split(": ", 1) for line in headers), body)

    def open_page(self, **headers):
        return OpenPage(self, *self.connect(self.request("GET", "events", headers)))


class OpenPage:
    """The stream of events, as a page's script reads it."""

    def __init__(self, client, reader, writer):
        self.client, self.reader, self.writer = client, reader, writer
        # Every byte so far, and each page in them.
        self.received, self.pages = b"", []
        self.next()

    def next(self):
        self.client.run(asyncio.wait_for(self.read_page(), PATIENCE))
        return words_of(self.pages[-1])

    def wait_for(self, text):
        while text not in words_of(self.pages[-1]):
            self.next()

    async def read_page(self):
        while True:
            event = await self.reader.readuntil(b"\n\n")
            self.received += event
            if page := json.loads(event.partition(b"data: ")[2]):
                return self.pages.append(page)

    def is_silent(self):
        try:
            self.client.run(asyncio.wait_for(self.read_page(), 0.15))
        except TimeoutError:
            return True
        return False

    def wait_until_closed(self):
        return self.client.run(read_to_the_end(self.reader))


async def read_to_the_end(reader):
    try:
        return await asyncio.wait_for(reader.read(), PATIENCE)
    except ConnectionError:
        return b""
