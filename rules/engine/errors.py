class Refusal(Exception):
    """Something that cannot be done. Its message tells a person why, and nothing has changed."""
