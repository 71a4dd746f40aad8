"""The first step: each kind of text is cut into blocks of cells, which go to `finding.tables`.

`formats` chooses among `foundry`, `markdown`, `webpage`, `delimited` and, for all else, `lists`.
`enrichers` takes Foundry's marks out of any of them.

`lists` cuts its text into sections, and tries these on each until one fits:

    aligned         columns that are lined up with spaces, or come a cell to a line
    run_in          columns with only one space between their cells
    numbered        rows that open with their rolls, once `crowded` has put each on its own line
                    and `numbering` has said which numbers are rolls
    unnumbered      a result on each line

`wrapping` joins the rows that a page broke, and `counts` finds the number appearing in them.
"""
