"""The second step: the tables in a block of cells, however they were laid out.

`tables.find` takes a `block.Block`, and undoes each of these layouts in turn:

    sideways        rolls across the top
    several_rolls   columns of rolls that share one column of results
    two_dice        a die for the tens and a die for the units
    folded          halves, or whole tables, side by side
    stacked         tables one below another

What is left is a plain `grid`. `columns` guesses its header and what each column holds, and
`headers` lets the GM overrule the guess.
"""
