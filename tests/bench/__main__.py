import argparse
import asyncio
import resource
from contextlib import nullcontext
from types import SimpleNamespace

from tests import postgres
from tests.bench import measures, worlds
from tests.bench.checkouts import checked_out
from tests.bench.neighbors import neighbors

MEASURES = {
    each.__name__: each
    for each in (
        measures.requests,
        measures.against,
        measures.blows,
        measures.way_home,
        worlds.sites,
        worlds.pages,
        worlds.rulesets,
        measures.history,
        measures.phones,
        neighbors,
    )
}
DATABASES = {"sqlite": nullcontext, "postgresql": postgres.Cluster}


async def main():
    parser = argparse.ArgumentParser(prog="make bench", description="Pass these in ARGS='…'.")
    parser.add_argument("--only", choices=MEASURES, nargs="+")
    parser.add_argument("--database", choices=DATABASES)
    parser.add_argument("--against", metavar="COMMIT", help="also time an earlier commit")
    parser.add_argument("--rounds", type=int, default=300)
    chosen = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))

    for database in [chosen.database] if chosen.database else DATABASES:
        if database == "postgresql" and not postgres.programs():
            parser.exit(1, "PostgreSQL is not installed, so it was not measured.\n")
        earlier = checked_out(chosen.against) if chosen.against else nullcontext()
        with DATABASES[database]() as cluster, earlier as against:
            run = SimpleNamespace(cluster=cluster, rounds=chosen.rounds, against=against)
            for name in chosen.only or MEASURES:
                async for what, figure, value, target in MEASURES[name](run):
                    verdict = "met" if value <= target else "missed"
                    print(
                        f"{database:<11}{what:<33}{figure:<50} ≤ {target:<5}{verdict}", flush=True
                    )


asyncio.run(main())
