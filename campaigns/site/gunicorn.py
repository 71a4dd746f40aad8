"""gunicorn's settings. `grindstone serve` adds the socket and the number of workers."""

from typing import Any

wsgi_app = "campaigns.site.asgi:application"
worker_class = "asgi"
worker_connections = 10_000
asgi_lifespan = "off"
control_socket_disable = True
# Its warnings would count the streams that each stop cuts off.
loglevel = "error"
graceful_timeout = 8


def post_fork(arbiter: Any, worker: Any) -> None:
    # A stream never ends by itself, so a worker gives up on its connections well before the
    # arbiter would give up on the worker and kill it.
    worker.cfg.set("graceful_timeout", 1)
