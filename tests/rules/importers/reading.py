from rules.importers import read_tables


def one(text):
    [draft] = read_tables(text)
    return draft


def rows(draft):
    return [(row.low, row.high, row.text) for row in draft.rows]


def texts(draft):
    return [row.text for row in draft.rows]


def lines_left_out(*drafts):
    return [each.line for draft in drafts for each in draft.left_out]
