from rules.engine import rulesets
from rules.engine.errors import Refusal
from rules.importers import json_file, source


def read_ruleset(text: str) -> rulesets.Ruleset:
    if not json_file.is_json(text := source.prepare(text)):
        raise Refusal("This is not a ruleset’s file, which is JSON.")
    document, *more = json_file.documents(text) or [None]
    if more:
        raise Refusal("This holds several things, and a ruleset’s file holds one.")
    return rulesets.read(document)
