import json
from pathlib import Path


def load(name):
    """The worked cases in `name`.json."""
    return json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
