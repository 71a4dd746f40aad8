"""One table plays on while a long campaign is imported, exported and deleted."""

import asyncio
from statistics import median

from tests.bench.measures import ratio
from tests.bench.stage import stage
from tests.bench.visitor import CSRF, timed
from tests.long_campaign import lengthened
from tests.wire import Browser

TURNS, PAUSE_SECONDS = 20_000, 0.05


async def slowest_turn(gm, work):
    """In ms, of the turns that were taken until the work was done."""
    working, times = asyncio.create_task(asyncio.to_thread(work)), []
    async with asyncio.timeout(600):
        while not working.done():
            times.append(await timed(gm, gm.turn()))
            await asyncio.sleep(PAUSE_SECONDS)
    working.result()
    return max(times)


async def neighbors(run):
    with stage(run.cluster, turns=200) as running:
        [(gm, _, _)] = running.tables()
        other = Browser(running.server.url, cookies={"sessionid": gm.session, "csrftoken": CSRF})
        short = other.get(f"{gm.base}/export/").text.replace('"Bench"', '"Long"')
        file = lengthened(short, TURNS)
        await gm.open()
        await gm.stay()
        usual = median([await timed(gm, gm.turn()) for _ in range(run.rounds)])

        def imported():
            assert other.upload("/campaigns/import/", file).status == 302

        def exported():
            with other.open(f"{other.campaign('Long').home}export/") as response:
                assert len(response.read()) > len(file) * 0.9

        def deleted():
            long = other.campaign("Long")
            assert long.tap("settings/delete/").done
            purge = long.home.replace("/campaigns/", "/campaigns/deleted/") + "purge/"
            assert other.post(purge, {"name": "Long"}).status == 302

        for work in (imported, exported, deleted):
            what = f"Slowest turn, another {work.__name__}"
            yield ratio(what, await slowest_turn(gm, work), usual, "usual", 10)
