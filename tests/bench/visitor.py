"""A browser's requests, as bare as can be, so that the client takes little of the two cores."""

import asyncio
import gzip
import re
import time
import uuid
from urllib.parse import urlencode

CSRF = "a" * 32


class Visitor:
    def __init__(self, port, session):
        self.port, self.session = port, session

    async def _send(self, method, path, body="", **headers):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        headers |= {
            "Host": f"127.0.0.1:{self.port}",
            "Cookie": f"sessionid={self.session}; csrftoken={CSRF}",
            "Accept-Encoding": "gzip",
            "Connection": "close",
            "Content-Length": len(body),
        }
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        writer.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n{body}".encode())
        return reader, writer

    async def request(self, method, path, body="", **headers):
        """Follows a redirect, as htmx does. Returns the body, and notes when it had all come."""
        reader, writer = await self._send(method, path, body, **{"HX-Request": "true"} | headers)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        content = await reader.readexactly(int(re.search(r"(?i)content-length: (\d+)", head)[1]))
        self.answered_at = time.perf_counter()
        writer.close()
        if location := re.search(r"(?i)location: (\S+)", head):
            return await self.request("GET", location[1])
        assert head.startswith("HTTP/1.1 200"), f"{path}\n{head}"
        return (gzip.decompress(content) if "gzip" in head else content).decode()

    async def get(self, path):
        return await self.request("GET", path)

    async def revisions(self, path):
        reader, writer = await self._send("GET", path)
        try:
            async for line in reader:
                if line.startswith(b"data: "):
                    yield int(line[6:])
        finally:
            writer.close()


class GM(Visitor):
    def __init__(self, port, session, campaign_id):
        super().__init__(port, session)
        self.base = f"/campaigns/{campaign_id}"

    async def open(self, tab="expedition"):
        self.page = await self.get(f"{self.base}/{tab}/")

    async def stay(self):
        """Keep a stream open, as a real page does."""
        self.stream = self.revisions(f"{self.base}/stream/")
        await anext(self.stream)

    async def _post(self, path, **data):
        seen = re.search(r'data-seen="(\d+)"', self.page)[1]
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": CSRF,
            "HX-Current-URL": f"http://127.0.0.1:{self.port}{self.base}/expedition/",
        }
        body = urlencode(data | {"seen": seen, "key": uuid.uuid4()})
        self.page = await self.request("POST", path, body, **headers)

    async def turn(self):
        await self._post(f"{self.base}/expedition/turn/", step="turn")

    async def go(self):
        """By the exit that leads on."""
        await self._post(
            re.search(r'hx-post="([^"]+/go/[0-9]+/)"[^>]*>\s*<span>East', self.page)[1]
        )

    async def set_distance(self, turns):
        await self._post(f"{self.base}/expedition/distance/", turns=turns, heading=-1)

    async def clear_encounter(self):
        """As a GM would, or the card would fill up with every encounter of the benchmark."""
        if found := re.search(r'hx-get="([^"]+)">End encounter', self.page):
            await self._post(found[1], ending="evaded")

    async def next_round(self):
        await self._post(f"{self.base}/expedition/turn/", step="round")

    async def attack(self, weapon, target):
        await self._post(
            re.search(r'id="attack"[^>]*hx-post="([^"]+)"', self.page)[1],
            weapon=weapon,
            target=target,
        )

    async def roll(self, pick):
        await self._post(
            f"{self.base}/crew/roll/{pick}/here/", action=0, position="risky", effect="standard"
        )

    async def search(self):
        """For one of the oldest entries, so that the whole journal is read."""
        assert "begins: Down" in await self.get(f"{self.base}/search/?q=expedition+begins")

    async def undo(self):
        await self._post(re.search(r'id="undo"[^>]*hx-post="([^"]+)"', self.page)[1])

    async def journal(self):
        await self.get(f"{self.base}/journal/")


async def timed(visitor, request):
    """Milliseconds from sending a request to having all of its answer."""
    start = time.perf_counter()
    await request
    return (visitor.answered_at - start) * 1000
