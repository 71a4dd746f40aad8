"""The second step: the tables in a block of cells, however they were laid out."""
