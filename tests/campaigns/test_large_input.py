"""No route takes a body that is far too large for it, and no field's text can stall a worker."""

import asyncio
import signal
import tracemalloc
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlencode

import pytest
from django.forms import BaseForm, CharField

from campaigns.site import limits
from campaigns.site.limits import KB, MB
from tests.campaigns.helpers import submitted
from tests.campaigns.test_bad_input import FORM, HANDS, WORKED, fields_read, reads_its_body
from tests.campaigns.world import World, good_values, taken_back

# Characters: ten times a long note.
TENFOLD = 20_000
# Far above any sound request. Processor time, unlike the clock's, ignores a busy machine.
MOST_SECONDS, MOST_BYTES = 5, 100 * MB


def lines(step):
    """A diff skips any line that is more than a hundredth of the text, so these are rarer."""
    return "\n".join(chr(0x100 + n * step % 101) for n in range(TENFOLD))


SHAPES = {
    "short lines": lines(1),
    "an unclosed list": "1d6 (2, " * TENFOLD,
    "numbers with no end": "1:" + "111111111111111:" * TENFOLD,
    "a character that normalizes to eighteen": "\ufdfa " * TENFOLD,
}


def status_of(path, size, declared):
    """As the server's outermost layer answers. What it lets through is a 200."""

    async def application(scope, receive, send):
        if (await receive())["type"] == "http.request":
            await send({"status": 200})

    async def receive():
        assert not declared or size <= limits.limit_of(path), "Too large a body was read."
        return {"type": "http.request", "body": bytes(size)}

    async def send(message):
        sent.append(message)

    sent, headers = [], [(b"content-length", b"%d" % size)] * declared
    asyncio.run(limits.limit_bodies(application)({"path": path, "headers": headers}, receive, send))
    return sent[0]["status"]


@pytest.mark.parametrize("declared", [True, False], ids=["with a length", "chunked"])
@pytest.mark.parametrize(
    ("path", "most"),
    [
        ("/sign-in/", 32 * KB),
        ("/admin/login/", 32 * KB),
        ("/admin/auth/user/add/", 32 * KB),
        ("/join/token/", 32 * KB),
        ("/nowhere/", 32 * KB),
        ("/play/1/seat/", MB),
        ("/campaigns/1/journal/note/", MB),
        ("/admin/campaigns/character/1/change/", MB),
        ("/campaigns/1/tables/import/", 16 * MB),
        ("/campaigns/1/bestiary/import/", 16 * MB),
        ("/admin/rules/table/1/change/", 16 * MB),
        ("/admin/rules/creature/import/", 16 * MB),
        ("/campaigns/import/", 160 * MB),
    ],
)
def test_a_route_takes_its_limit_and_not_a_byte_more(path, most, declared):
    assert [status_of(path, size, declared) for size in (most, most + 1)] == [200, 413]


def longest_texts(monkeypatch, send):
    """The most that each text field takes, since it turns down anything longer at once."""
    found, original = {}, BaseForm.full_clean

    def spy(form):
        for name, field in form.fields.items():
            if isinstance(field, CharField):
                found[form.add_prefix(name)] = min(field.max_length or TENFOLD, TENFOLD)
        original(form)

    with monkeypatch.context() as patch:
        patch.setattr(BaseForm, "full_clean", spy)
        send()
    return found


@contextmanager
def capped(trial, *, memory_too):
    def stop(*args):
        pytest.fail(f"{trial} took too long.")

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    if memory_too:
        tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < MOST_BYTES, trial
    finally:
        tracemalloc.stop()
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@pytest.mark.slow
@pytest.mark.parametrize("hand", HANDS)
def test_each_field_at_ten_times_its_usual_size_costs_little(cast, monkeypatch, hand):
    world, tried = World(cast.stair), 0
    good = good_values(world) | cast.stair.form_token()

    def send(name, url, method, base, changes=()):
        data, client = urlencode(base | dict(changes), doseq=True), world.client_for(name)
        with taken_back():
            if method == "get":
                response = client.get(f"{url}?{data}")
            else:
                response = client.post(url, data, FORM)
        assert response.status_code in WORKED, (name, method, list(changes))
        return response

    for name, parameters in HANDS[hand]:
        ask = partial(send, name, world.url(name, parameters))
        form = (ask("get", {}).context or {}).get("form")
        filled = {key: value for key, value in (submitted(form) if form else {}).items() if value}
        get, post = partial(ask, "get", good), partial(ask, "post", good | filled)
        for attempt in (get, post) if reads_its_body(post()) else (get,):
            longest = longest_texts(monkeypatch, attempt)
            fields = list(fields_read(monkeypatch, attempt))
            # A long text goes alone, so that no other field's error spares it any work.
            groups = [[each] for each in fields if longest.get(each, 0) > 500]
            for group in filter(None, [*groups, fields]):
                for shape, text in SHAPES.items():
                    changes = {each: text[: longest.get(each, 2000)] for each in group}
                    # An edit form also says what the text was before, to merge the two.
                    for each in group:
                        if f"initial-{each}" in fields:
                            changes[f"initial-{each}"] = lines(-1)[: len(changes[each])]
                    # Tracing is slow, so it is kept for the shape that takes the most room.
                    with capped((name, group, shape), memory_too="\ufdfa" in text):
                        attempt(changes)
                    tried += 1
    assert tried > 10
