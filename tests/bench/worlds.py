"""Sites, pages and a pool of one's own, each beside a plain turn in the same rounds."""

import asyncio
import itertools
import re
from statistics import median
from urllib.parse import urlencode

from tests.bench.floor import floor
from tests.bench.measures import medians, ratio
from tests.bench.stage import stage
from tests.bench.visitor import Visitor, timed

_WORST_FACES = [
    *["respite"] * 4,
    *["spoor"] * 3,
    "encounter",
    "encounter",
    "grind",
    "inventory",
    "burnout",
]


async def opened(running, campaign):
    gm, page, phones = running.table(campaign)
    await gm.open()
    await gm.stay()
    return gm, page, phones


async def sites(run):
    with stage(run.cluster, worlds=True) as running, floor(running) as stock:
        (small, page, phones), (large, *_) = [
            await opened(running, running.seeded[e]) for e in ("small", "large")
        ]
        plain = Visitor(stock.port, small.session)

        async def one_round():
            for name, gm, request in (
                ("turn", small, small.turn),
                ("small", small, small.go),
                ("large", large, large.go),
            ):
                await gm.clear_encounter()
                yield name, gm, request()
            for phone in phones:
                yield "refresh", phone, phone.get(page)
                yield "floor", plain, plain.get("/constant/")

        took = await medians(run, one_round)
    yield ratio("Going by an exit", took["small"], took["turn"], "a turn", 1.2)
    yield ratio("The same among 1,000 places", took["large"], took["small"], "among 10", 1.2)
    yield ratio("A phone's refresh in a place", took["refresh"], took["floor"], "the floor", 2)


async def pages(run):
    with stage(run.cluster, worlds=True) as running:
        gm, *_ = await opened(running, running.seeded["campaigns"][0])
        writer, *_ = await opened(running, running.seeded["written"])

        async def one_round():
            for name, each in (("none", gm), ("turn", writer)):
                await each.clear_encounter()
                yield name, each, each.turn()
            yield "search", writer, writer.get(f"{writer.base}/search/here/?q=needle")

        took = await medians(run, one_round)
    yield ratio("A turn, with 2,000 pages", took["turn"], took["none"], "with none", 1.05)
    yield ratio("A search of 2,000 pages", took["search"], took["none"], "a turn", 3)


async def rulesets(run):
    """Each is a ruleset that the server has not met, so that no figure of it is cached."""
    with stage(run.cluster, campaigns=2) as running:
        (gm, *_), (other, *_) = [
            await opened(running, each) for each in running.seeded["campaigns"]
        ]
        usual = median([await timed(other, other.turn()) for _ in range(run.rounds)])

        async def odds(**chosen):
            page = await gm.get(f"{gm.base}/rules/?{urlencode(chosen)}")
            assert re.search(r"An encounter every</th>", page)

        await odds()
        each_d6 = itertools.product(range(11, 21), ("any_match", "monsters"))
        d6 = [
            await timed(gm, odds(most_dice=most, reset_on=reset, extras="none"))
            for most, reset in each_d6
        ]
        faces, worst, beside = {f"face{n}": each for n, each in enumerate(_WORST_FACES, 1)}, [], []
        for match in (2, 3, 4):
            chosen = {
                "die": 12,
                "match": match,
                "reset_on": "monsters",
                "respite_removes": 1,
                **faces,
            }
            working = asyncio.create_task(timed(gm, odds(**chosen)))
            while not working.done():
                beside.append(await timed(other, other.turn()))
            worst.append(working.result())
    yield ratio("New odds for a d6", median(d6), usual, "a turn", 10)
    yield ratio("New odds for twenty d12", max(worst), usual, "a turn", 100)
    yield ratio("Slowest turn beside those", max(beside), usual, "usual", 10)
