# Importing it makes the released names of both apps work: see `rules.moved`.
import rules  # noqa: F401
