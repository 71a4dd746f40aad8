"""A release's interface as lines of text, and whether today's code still keeps to them."""

import inspect
import re
import sys
from functools import cached_property, reduce
from importlib import import_module
from inspect import Parameter
from pathlib import Path

APPS = ("campaigns", "rules")
KINDS = {
    Parameter.POSITIONAL_ONLY: "/",
    Parameter.POSITIONAL_OR_KEYWORD: "",
    Parameter.VAR_POSITIONAL: "*",
    Parameter.KEYWORD_ONLY: ":",
    Parameter.VAR_KEYWORD: "**",
}
METHODS = (staticmethod, classmethod, property, cached_property)


def sources():
    root = Path(import_module("rules").__file__).parent.parent
    for path in sorted(path for app in APPS for path in (root / app).rglob("*.py")):
        module = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        if ".migrations" not in module and "._" not in module:
            yield module, path


def parameters(function):
    """Each with the mark of its kind before it, and "=" after it if it has a default."""
    function = function.__wrapped__ if hasattr(function, "cache_info") else function
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return []
    return [
        f"{KINDS[each.kind]}{each.name}{'=' * (each.default is not each.empty)}"
        for each in inspect.signature(function).parameters.values()
    ]


def public_names(module):
    for name, value in vars(module).items():
        defined = callable(value) and getattr(value, "__module__", "") == module.__name__
        if name.startswith("_") or not (defined or name in getattr(module, "__all__", ())):
            continue
        yield name, value
        for member, held in vars(value).items() if defined and inspect.isclass(value) else ():
            is_method = inspect.isfunction(held) or isinstance(held, METHODS)
            if is_method and (member == "__init__" or not member.startswith("_")):
                yield f"{name}.{member}", getattr(value, member)


def python_lines():
    for module, _ in sources():
        yield f"python {module}"
        for name, value in public_names(import_module(module)):
            yield " ".join([f"python {module}:{name}", *parameters(value)])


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


def other_lines():
    """Routes, commands with their flags, and the variables that settings are read from."""
    from django.core.management import get_commands, load_command_class
    from django.urls import get_resolver

    yield from route_lines(get_resolver())
    for name, app in sorted(get_commands().items()):
        if app in APPS:
            yield from flag_lines(name, load_command_class(app, name).create_parser("", name))
    code = "".join(path.read_text() for _, path in sources())
    read = re.findall(r'"(GRINDSTONE_[A-Z_]+|DATABASE_URL)"', code)
    yield from (f"setting {name}" for name in sorted(set(read)))


def accepts(old, new):
    """Whether every call that suited the old parameters suits the new."""
    was, now = ([each.rstrip("=") for each in side] for side in (old, new))
    in_order = [each for each in was if each[0] not in ":*"]
    added = [each for each in new if each.rstrip("=") not in was]
    return (
        now[: len(in_order)] == in_order
        and all(each in new or f"{each}=" in new for each in old)
        and all(each.endswith("=") or each.startswith("*") for each in added)
    )


def python_fault(line):
    _, name, *old = line.split()
    module, _, path = name.partition(":")
    try:
        found = reduce(getattr, filter(None, path.split(".")), import_module(module))
    except (ImportError, AttributeError) as error:
        return f"{name}: {error}"
    if inspect.isfunction(found) or inspect.ismethod(found):
        new = parameters(found)
        return None if accepts(old, new) else f"{name} took {old}, and takes {new}"
    return f"{name} can no longer be called" if old and not callable(found) else None


def python_faults(lines):
    return [fault for line in lines if line.startswith("python ") and (fault := python_fault(line))]


if __name__ == "__main__":
    import_module("django").setup()
    Path(sys.argv[1]).write_text("\n".join([*python_lines(), *other_lines(), ""]))
