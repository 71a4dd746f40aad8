import argparse
import asyncio
import resource
from contextlib import nullcontext

from tests import postgres
from tests.bench import measures
from tests.bench.neighbors import neighbors

MEASURES = {
    each.__name__: each
    for each in (
        measures.requests,
        measures.blows,
        measures.way_home,
        measures.history,
        measures.phones,
        neighbors,
    )
}
DATABASES = {"sqlite": nullcontext, "postgresql": postgres.Cluster}


async def main():
    parser = argparse.ArgumentParser(prog="make bench", description="Pass these in ARGS='…'.")
    parser.add_argument("--only", choices=MEASURES)
    parser.add_argument("--database", choices=DATABASES)
    chosen = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))

    for database in [chosen.database] if chosen.database else DATABASES:
        if database == "postgresql" and not postgres.programs():
            parser.exit(1, "PostgreSQL is not installed, so it was not measured.\n")
        with DATABASES[database]() as cluster:
            for name in [chosen.only] if chosen.only else MEASURES:
                async for what, figure, value, target in MEASURES[name](cluster):
                    verdict = "met" if value <= target else "missed"
                    print(
                        f"{database:<11}{what:<33}{figure:<50} ≤ {target:<5}{verdict}", flush=True
                    )


asyncio.run(main())
