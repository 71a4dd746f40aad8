"""A release's routes, commands, flags and variables, as lines of text."""

import re
import sys
from importlib import import_module
from pathlib import Path

APPS = ("campaigns", "rules")
ROOT = Path(__file__).parents[2]


def route_lines(resolver, path="/", namespace=""):
    for each in resolver.url_patterns:
        if not hasattr(each, "url_patterns"):
            yield f"route {namespace}{each.name} {path}{each.pattern}"
        elif each.namespace == "admin":
            yield f"route admin:index {path}{each.pattern}"
        else:
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from route_lines(each, f"{path}{each.pattern}", inner)


def flag_lines(command, parser):
    yield f"command {command}"
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for name, inner in action.choices.items():
                yield from flag_lines(f"{command} {name}", inner)
        else:
            yield from (f"command {command} {it}" for it in action.option_strings or [action.dest])


def lines():
    """Routes, commands with their flags, and the variables that settings are read from."""
    from django.core.management import get_commands, load_command_class
    from django.urls import get_resolver

    yield from route_lines(get_resolver())
    for name, app in sorted(get_commands().items()):
        if app in APPS:
            yield from flag_lines(name, load_command_class(app, name).create_parser("", name))
    code = "".join(path.read_text() for app in APPS for path in (ROOT / app).rglob("*.py"))
    read = re.findall(r'"(GRINDSTONE_[A-Z_]+|DATABASE_URL)"', code)
    yield from (f"setting {name}" for name in sorted(set(read)))


if __name__ == "__main__":
    import_module("django").setup()
    Path(sys.argv[1]).write_text("\n".join([*lines(), ""]))
