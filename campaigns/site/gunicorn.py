"""gunicorn's settings. `grindstone serve` adds the socket and the number of workers."""

import gc
import signal
from importlib import import_module
from typing import Any

wsgi_app = "campaigns.site.asgi:application"
worker_class = "asgi"
asgi_lifespan = "off"
control_socket_disable = True
# Its warnings would count the streams that each stop cuts off.
loglevel = "error"
graceful_timeout = 8
# Longer than the minute for which a proxy may keep an idle connection. If the server closed first,
# a post sent in that instant would be lost.
keepalive = 75


def _load_for_good() -> None:
    """The code stays, and searching it for garbage would now and then stall a tap."""
    import_module("campaigns.site.urls")
    gc.collect()
    gc.freeze()


def on_starting(arbiter: Any) -> None:
    # Few small searches for garbage, and full ones often: the rows of a campaign that has left the
    # cache are old by then, and with 1,000 phones they would hold 10 MB.
    gc.set_threshold(3_000, 10, 1)
    if arbiter.cfg.preload_app:
        _load_for_good()
    # Closing the terminal should stop the server, not reload it, unless it runs under `nohup`.
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        arbiter.handle_hup = arbiter.handle_term
    else:
        arbiter.handle_hup = lambda: None


def post_fork(arbiter: Any, worker: Any) -> None:
    # A stream never ends by itself, so a worker gives up on its connections well before the
    # arbiter would give up on the worker and kill it.
    worker.cfg.set("graceful_timeout", 1)


def post_worker_init(worker: Any) -> None:
    # A terminal's hang-up reaches the workers too. What it means is for the arbiter to say.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    _load_for_good()
    import_module("campaigns.backups.schedule").start()
