"""Each measure yields (what, the figure in words, its value, its target)."""

import asyncio
import itertools
import time
from collections import defaultdict
from statistics import median, quantiles

from tests.bench.floor import floor
from tests.bench.stage import stage
from tests.bench.visitor import CSRF, Visitor, timed
from tests.pictures import image
from tests.wire import Browser

WARM_UP = 30
TURNS_A_SECOND, LIVE_SECONDS, IDLE_SECONDS = 5, 60, 20


async def medians(run, one_round):
    """Rounds take every kind of request in turn, so that a slow spell falls on all alike."""
    times = defaultdict(list)
    for _ in range(WARM_UP + run.rounds):
        async for name, visitor, request in one_round():
            times[name].append(await timed(visitor, request))
    return {
        name: median(each[len(each) * WARM_UP // (WARM_UP + run.rounds) :])
        for name, each in times.items()
    }


def ratio(what, value, against, name, target):
    figure = f"{value:.2f} ms = {value / against:.3g} × {name} ({against:.2f} ms)"
    return what, figure, value / against, target


async def requests(run):
    with stage(run.cluster) as running, floor(running) as stock:
        [(gm, page, phones)] = running.tables()
        plain = Visitor(stock.port, gm.session)
        await gm.open()
        await gm.stay()
        first_odds = await timed(gm, gm.get(f"{gm.base}/rules/"))

        async def one_round():
            await gm.clear_encounter()
            yield "turn", gm, gm.turn()
            for phone in phones:
                yield "refresh", phone, phone.get(page)
                yield "floor", plain, plain.get("/constant/")
                yield "constant", gm, gm.get("/constant/")

        took = await medians(run, one_round)
        odds = running.seeded["odds_seconds"] * 1000
    yield ratio("A phone's refresh", took["refresh"], took["floor"], "the floor", 2)
    yield ratio("A turn", took["turn"], took["floor"], "the floor", 5)
    yield ratio("Our constant view", took["constant"], took["floor"], "the floor", 1.3)
    yield ratio("Cached odds", odds, took["turn"], "a turn", 0.02)
    yield ratio("The first Rules tab", first_odds, took["turn"], "a turn", 20)


async def against(run):
    """An earlier commit, on a database of its own, in the same rounds."""
    if not run.against:
        return
    with stage(run.cluster) as new, stage(run.cluster, checkout=run.against) as old:
        tables = {"now": new.tables()[0], "then": old.tables()[0]}
        for gm, _, _ in tables.values():
            await gm.open()
            await gm.stay()

        async def one_round():
            for age, (gm, page, phones) in tables.items():
                await gm.clear_encounter()
                yield f"turn {age}", gm, gm.turn()
                for phone in phones:
                    yield f"refresh {age}", phone, phone.get(page)

        took = await medians(run, one_round)
    for what, kind in (("A turn", "turn"), ("A phone's refresh", "refresh")):
        yield ratio(
            what,
            took[f"{kind} now"],
            took[f"{kind} then"],
            run.against.name,
            0.85 if run.cluster else 1,
        )


async def blows(run):
    """A fight of twelve creatures and a Score, beside the turns of another campaign."""
    with stage(run.cluster) as running, floor(running) as stock:
        [(gm, _, _)] = running.tables()
        plain = Visitor(stock.port, gm.session)
        fight, score = running.seeded["fight"], running.seeded["score"]
        fighter, page, phones = running.table(fight)
        roller = running.table(score)[0]
        weapons, targets, picks = map(
            itertools.cycle, (fight["weapons"], fight["targets"], score["picks"])
        )
        for each, tab in ((gm, "expedition"), (fighter, "expedition"), (roller, "crew")):
            await each.open(tab)
            await each.stay()

        async def one_round():
            await gm.clear_encounter()
            yield "turn", gm, gm.turn()
            yield "roll", roller, roller.roll(next(picks))
            yield "attack", fighter, fighter.attack(next(weapons), target := next(targets))
            for phone in phones:
                yield "refresh", phone, phone.get(page)
                yield "floor", plain, plain.get("/constant/")
            # Or ganging up would leave most blows with nothing to change.
            if target == fight["targets"][-1]:
                await fighter.next_round()

        took = await medians(run, one_round)
    yield ratio("An attack among 12 creatures", took["attack"], took["floor"], "the floor", 5)
    yield ratio("An action roll", took["roll"], took["floor"], "the floor", 5)
    yield ratio("A phone's refresh in a fight", took["refresh"], took["floor"], "the floor", 2)


async def way_home(run):
    """One campaign, so that both kinds of turn draw the same party and the same encounter."""
    with stage(run.cluster) as running:
        [(gm, _, _)] = running.tables()
        await gm.open()
        await gm.stay()
        distances = itertools.cycle(range(200, 4, -1))

        async def one_round():
            for name, turns in (("shown", next(distances)), ("not shown", "")):
                await gm.set_distance(turns)
                # As in play, the turn that is timed follows another.
                await gm.turn()
                yield name, gm, gm.turn()

        took = await medians(run, one_round)
    yield ratio("A turn, with the way home", took["shown"], took["not shown"], "without", 1.1)


async def history(run):
    with stage(run.cluster) as young, stage(run.cluster, turns=20_000) as old:
        gms = {"young": young.tables()[0][0], "old": old.tables()[0][0]}
        for gm in gms.values():
            await gm.open()
            await gm.stay()

        async def one_round():
            for age, gm in gms.items():
                yield f"{age} turn", gm, gm.turn()
                yield f"{age} journal", gm, gm.journal()
                yield f"{age} search", gm, gm.search()
                yield f"{age} undo", gm, gm.undo()

        took = await medians(run, one_round)
    for kind in ("turn", "undo", "journal", "search"):
        what = f"{kind.title()} after 20,000 turns"
        target = 3 if kind == "search" else 1.2
        yield ratio(what, took[f"old {kind}"], took[f"young {kind}"], "after 20", target)


def upload_a_photo(running, gm):
    browser = Browser(running.server.url, cookies={"sessionid": gm.session, "csrftoken": CSRF})
    photo = image(size=(6000, 4000), kind="JPEG")
    assert "webp" in browser.upload(f"{gm.base}/pictures/", photo, field="picture").text


async def tap_to_phone(running):
    """The 95th percentile in ms, the memory in MB after it, and the CPU share when idle."""
    tables, tapped_at, delays, listening = running.tables(), {}, [], []

    async def listen(phone, page, ready):
        shown = None
        async for revision in phone.revisions(f"{page}stream/"):
            if revision != shown:
                await phone.get(page)
                if shown is not None:
                    delays.append((phone.answered_at - tapped_at[page]) * 1000)
                shown = revision
                ready.set()

    await asyncio.to_thread(upload_a_photo, running, tables[0][0])
    async with asyncio.timeout(600):
        for gm, page, phones in tables:
            await gm.open()
            for phone in phones:
                listening.append(asyncio.create_task(listen(phone, page, ready := asyncio.Event())))
                await ready.wait()
        start, expected = time.perf_counter(), 0
        for n, (gm, page, phones) in zip(
            range(TURNS_A_SECOND * LIVE_SECONDS), itertools.cycle(tables)
        ):
            await asyncio.sleep(start + n / TURNS_A_SECOND - time.perf_counter())
            tapped_at[page] = time.perf_counter()
            await gm.turn()
            expected += len(phones)
        await asyncio.sleep(2)
    assert len(delays) == expected, f"{len(delays)} of {expected} updates reached a phone"

    busy = running.cpu_seconds()
    await asyncio.sleep(IDLE_SECONDS)
    idle, memory = (running.cpu_seconds() - busy) / IDLE_SECONDS * 100, running.megabytes()
    assert not any(task.done() for task in listening), "a stream ended"
    for task in listening:
        task.cancel()
    return quantiles(delays, n=20)[-1], memory, idle


async def phones(run):
    with stage(run.cluster) as running:
        few, _, _ = await tap_to_phone(running)
    with stage(run.cluster, campaigns=200, phones=5, turns=3) as running:
        many, memory, idle = await tap_to_phone(running)
    yield ratio("Tap to phone, p95, 1,000 phones", many, few, "6 phones", 1.2)
    yield "Memory, 1,000 phones", f"{memory:.0f} MB", memory, 160
    yield "Idle CPU, 1,000 phones", f"{idle:.1f}% of a core", idle, 5
