"""A ruleset with its odds, and how one played, as Markdown for a blog."""

from collections.abc import Iterable, Sequence

from campaigns.exports.recap import escape
from campaigns.presenters.expedition import comparison, rule_words
from campaigns.presenters.expedition.played import Report
from rules.engine.rulesets import Ruleset


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Iterable[object]) -> str:
        texts = (f"{round(e, 1):g}" if isinstance(e, float) else escape(str(e)) for e in cells)
        return f"| {' | '.join(texts)} |"

    return "\n".join([line(head), "|---" * len(head) + "|", *map(line, rows)])


def ruleset(rules: Ruleset, sides: Sequence[comparison.Side], save_names: list[str]) -> str:
    """The last of the `sides` is its own."""
    conditions = (
        f"- **{escape(each.name)}.** {escape(f'{each.description} {each.effects(save_names)}')}"
        for each in rules.conditions
    )
    one_roll = comparison.by_pool_size(sides[-1].rules)
    parts = [
        f"# {escape(rules.pool.name)}",
        *map(escape, rule_words.sentences(rules.pool, secrets=True)),
        "\n".join(conditions),
        f"## Exact odds, at base friction {sides[-1].base}",
        _table(["", *(each.title for each in sides)], comparison.headlines(sides)),
        *comparison.faults(sides[-1]),
        f"### {one_roll.chart.title}",
        _table(one_roll.head, one_roll.rows),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def played(report: Report) -> str:
    parts = [
        f"## How it played: {escape(report.title)}",
        report.headline,
        "" if report.is_enough else "*These are too few rolls to tell much.*",
        _table(["", "Played", "Expected"], report.tallies),
        _table(["Quiet turns", "Played", "Expected"], report.lulls) if report.lulls else "",
        _table(["", "Grinds", "Items hit"], report.victims) if report.victims else "",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"
