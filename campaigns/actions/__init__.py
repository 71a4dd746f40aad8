"""One function for each thing that a person does.

Most take the `Game` that `journal.write` yields: they load rows, ask the engine and report.
"""
