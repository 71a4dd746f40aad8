import os
from typing import Any

from django.contrib.staticfiles.management.commands import runserver
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

from campaigns.management import startup


class Command(runserver.Command):
    help = "Start Django's development server, which reloads when the code changes."

    def run(self, **options: Any) -> None:
        # Not on each reload, or a migration would be applied while it is still being written.
        if DJANGO_AUTORELOAD_ENV not in os.environ:
            startup.prepare(self.stdout.write)
        super().run(**options)

    def on_bind(self, server_port: int) -> None:
        super().on_bind(server_port)
        startup.invite_first_gm(self.stdout.write, f"http://localhost:{server_port}")
        self.stdout.flush()
