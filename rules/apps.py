from importlib import import_module

from django.apps import AppConfig


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = "Rules and tables"

    def ready(self) -> None:
        import_module("rules.models.shipped")
