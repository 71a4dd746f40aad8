"""No regular expression in the source takes much worse than linear time, whatever it is given."""

import ast
import re
import signal
import time
from collections import defaultdict
from importlib import import_module
from itertools import product
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a processor-time alarm"),
]

ROOT = Path(__file__).parents[1]
SEARCHES = {"search", "finditer", "findall", "sub", "subn", "split"}
ANCHORED = {"match", "fullmatch"}
SHORT, LONG = 600, 100_000
# Of processor time, so a busy machine does not count. On a long text, linear patterns take
# hundredths of this, and quadratic ones many times more.
CAP_SECONDS = 2


def calls_by_module():
    for path in sorted([*ROOT.glob("rules/**/*.py"), *ROOT.glob("campaigns/**/*.py")]):
        if "migrations" not in path.parts and path.stem != "__main__":
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            nodes = ast.walk(ast.parse(path.read_bytes()))
            yield name, [node for node in nodes if isinstance(node, ast.Call)]


def last_name(node):
    return getattr(node, "attr", None) or getattr(node, "id", "")


def compiled_in(value):
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(value, list | tuple | dict):
        for each in value.items() if isinstance(value, dict) else value:
            yield from compiled_in(each)


class Names(dict):
    """A module's names. Where a pattern is built from a local variable, that stands for a word."""

    def __missing__(self, name):
        return "word"


def every_pattern():
    """Each with where it is, and whether it is searched for or only tried at one place."""
    modules, methods, found = dict(calls_by_module()), defaultdict(set), {}
    for call in (call for calls in modules.values() for call in calls):
        if isinstance(call.func, ast.Attribute):
            methods[last_name(call.func.value)].add(call.func.attr)
    for module, calls in modules.items():
        written = [call for call in calls if is_given_a_pattern(call)]
        names = Names(vars(import_module(module)) if written else {})
        for name, value in names.items():
            for pattern in compiled_in(value):
                found.setdefault(pattern, (f"{module}.{name}", bool(methods[name] & SEARCHES)))
        known = {pattern.pattern for pattern in found}
        for call in written:
            try:
                text = eval(ast.unparse(call.args[0]), {}, names)
            except (AttributeError, TypeError):
                continue
            if last_name(call.func) != "compile" or text not in known:
                is_search = last_name(call.func) not in ANCHORED
                found[re.compile(text)] = (f"{module}:{call.lineno}", is_search)
    return found


def is_given_a_pattern(call):
    name, owner = last_name(call.func), last_name(getattr(call.func, "value", None))
    is_of_re = owner == "re" and name in {"compile", *SEARCHES, *ANCHORED}
    return bool(call.args) and (is_of_re or name in ("RegexField", "RegexValidator", "re_path"))


def test_no_group_is_repeated_possessively():
    """Early Python 3.11, as in Debian 12, loses its place in `(?:…)*+`. Write `(?>(?:…)*)`."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")
    found = every_pattern().items()
    assert [where for each, (where, _) in found if possessive.search(each.pattern)] == []


def near_misses(pattern):
    """An opening, and a piece to repeat after it, out of the pattern's own marks and words."""
    text = re.sub(r"\(\?(?:P<\w+>|<?[:=!]|[a-z-]+[:)])|\\[a-zA-Z]|\{[\d,]+\}", "", pattern.pattern)
    marks = [*dict.fromkeys(re.findall(r"[^\w\s]", text))][:14]
    words = [*dict.fromkeys(re.findall(r"[a-z]{2,}", text))][:3]
    plain = ["1", "a", " ", "\n"]
    atoms = [*plain, "d6", *marks, *words]
    yield from product(["", *atoms, "[[", "1 "], atoms)
    yield from (("", a + b) for a, b in product(atoms, plain) if a != b)
    yield from ((f"1{mark}", f"111{mark}") for mark in marks)


def seconds(pattern, is_search, opening, piece, length):
    def give_up(*_):
        raise TimeoutError

    text = f"{opening}{piece * (length // len(piece))}\0x\n\0"
    before, start = signal.signal(signal.SIGVTALRM, give_up), time.thread_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, CAP_SECONDS)
    try:
        pattern.findall(text) if is_search else pattern.fullmatch(text)
    except TimeoutError:
        return float("inf")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    return time.thread_time() - start


def stalling_text(pattern, is_search):
    """All are tried short, and the slowest of them long."""
    tried = []
    for miss in near_misses(pattern):
        tried.append((seconds(pattern, is_search, *miss, SHORT), miss))
        if tried[-1][0] > CAP_SECONDS:
            return miss
    slowest = (miss for _, miss in sorted(tried, reverse=True)[:3])
    return next((m for m in slowest if seconds(pattern, is_search, *m, LONG) > CAP_SECONDS), None)


def test_no_pattern_stalls():
    patterns = every_pattern()
    assert len(patterns) > 200
    stalls = {
        where: miss
        for pattern, (where, is_search) in patterns.items()
        if (miss := stalling_text(pattern, is_search))
    }
    assert not stalls, "\n".join(f"{where}: {miss}" for where, miss in stalls.items())


@pytest.mark.parametrize("text", [r"^([0-9]{1,15}:\w{1,15},?)*$", r"\s+$"])
def test_a_pattern_that_backtracks_is_found(text):
    assert stalling_text(re.compile(text), is_search=True)
