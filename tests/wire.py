"""People at a real server, over real HTTP: cookies, CSRF, the token and the event stream."""

import http.client
import re
import time
import uuid
from dataclasses import dataclass
from email.message import Message
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

PASSWORD = "a long enough password"
STAIR, HAUL = "The Drowned Stair", "The Long Haul"


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Message
    text: str

    @property
    def done(self):
        """Whether a post was carried out. For htmx a refusal is a 204."""
        return self.status in (200, 303)

    def find(self, pattern):
        match = re.search(pattern, self.text)
        assert match, f"{pattern} is not in this {self.status}:\n{self.text[-2000:]}"
        return match[1]


class Browser:
    """It follows no redirect, and each request has its own connection, so threads can share it."""

    def __init__(self, origin, *, tls=None, cookies=()):
        self.origin, self.tls, self.cookies = origin, tls, dict(cookies)

    def _cookie(self, pattern):
        """Each install has its own names."""
        found = (value for name, value in self.cookies.copy().items() if re.match(pattern, name))
        return next(found, "")

    @property
    def session(self):
        return self._cookie("grindstone_[0-9a-f]+$")

    @property
    def csrf_token(self):
        return self._cookie(r"grindstone_\w+_csrf$") or self._cookie("csrftoken")

    def connect(self):
        address = urlsplit(self.origin).netloc
        if self.tls:
            return http.client.HTTPSConnection(address, timeout=60, context=self.tls)
        return http.client.HTTPConnection(address, timeout=60)

    def open(self, path, body=None, headers=()):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.copy().items())
        headers = {"Cookie": cookies, "Connection": "close", **dict(headers)}
        connection = self.connect()
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        return response

    def send(self, path, body=None, headers=()):
        with self.open(path, body, headers) as response:
            return Reply(response.status, response.headers, response.read().decode())

    def get(self, path, headers=()):
        return self.send(path, None, headers)

    def post(self, path, data=(), headers=()):
        form = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Origin": self.origin,
            "X-CSRFToken": self.csrf_token,
        }
        return self.send(path, urlencode(data, doseq=True), form | dict(headers))

    def upload(self, path, content, field="file"):
        named = f'Content-Disposition: form-data; name="{field}"; filename="a"'
        head = f"--edge\r\n{named}\r\n\r\n".encode()
        form = {
            "Content-Type": "multipart/form-data; boundary=edge",
            "X-CSRFToken": self.csrf_token,
        }
        return self.send(path, head + content + b"\r\n--edge--\r\n", form)

    def submit(self, path, **data):
        """Open a page and send its form. Returns where that leads."""
        assert self.get(path).status == 200
        reply = self.post(path, data)
        assert reply.status == 302, reply.text
        return reply.headers["Location"]

    def sign_in(self, path="/sign-in/", username="gm"):
        """With a set-up or a welcome link, this makes the account."""
        self.submit(path, username=username, password=PASSWORD)
        return self

    def campaign(self, name=STAIR):
        home = self.get("/").find(rf'href="(/campaigns/\d+/)"[^>]*>\s*<h2>{name}')
        return Player(self, home)


class Player:
    """A GM or a player in one campaign. Paths are relative to the campaign's front page."""

    def __init__(self, browser, home):
        self.browser, self.home, self.seen = browser, home, ""

    def look(self, path=""):
        """Open a page. A GM's next play says that it has seen this one."""
        reply = self.browser.get(self.home + path)
        if reply.status == 302:
            reply = self.browser.get(reply.headers["Location"])
        return self._note(reply)

    def tap(self, path, /, **data):
        token = {"key": uuid.uuid4(), "seen": self.seen}
        return self._note(self.browser.post(self.home + path, token | data, {"HX-Request": "true"}))

    def do(self, path, /, **data):
        """Look, tap, and expect the redirect that a dialog or a button gives when it has worked."""
        self.look()
        reply = self.tap(path, **data)
        assert reply.status == 303, reply.headers["HX-Trigger"] or reply.text

    def turn(self, faces="", **token):
        return self.tap("expedition/turn/", step="turn", faces=faces, **token)

    def undo(self, page=""):
        path = self.look(page).find(r'id="undo"[^>]*hx-post="([^"]+)"')
        self.do(path.removeprefix(self.home))

    def revision(self):
        return int(self.look().find(r'data-revision="(\d+)"'))

    def link(self, kind="join"):
        """The invite link, or the display's."""
        return self.look("invite/").find(rf'value="([^"]+/{kind}/[^"]+)"')

    def seat(self, name):
        """A new phone that has followed the invite link and taken that character, or made one."""
        phone = Browser(self.browser.origin, tls=self.browser.tls)
        path = urlsplit(self.link()).path
        listed = re.search(
            rf'value="(\d+)"[^>]*>\s*<span class="name">{name}<', phone.get(path).text
        )
        arrived = phone.submit(path, **({"character": listed[1]} if listed else {"name": name}))
        return Player(phone, re.match(r"/play/\d+/", arrived)[0])

    def stream(self):
        return Stream(self.browser.open(f"{self.home}stream/"))

    def _note(self, reply):
        if seen := re.search(r'data-seen="(\d+)"', reply.text):
            self.seen = seen[1]
        return reply


class Stream:
    """Server-Sent Events, each of them a revision. The first is read at once."""

    def __init__(self, response):
        assert response.status == 200
        self.response = response
        self.revision = self.next()

    def next(self):
        for line in self.response:
            if match := re.fullmatch(rb"data: (\d+)\n", line):
                return int(match[1])
        raise EOFError("The stream has ended.")

    def wait_for(self, revision):
        # Heartbeats repeat the last revision, so the socket's own timeout would never end this.
        deadline = time.monotonic() + 60
        while self.revision < revision:
            assert time.monotonic() < deadline, f"The stream is stuck at {self.revision}."
            self.revision = self.next()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.response.close()
