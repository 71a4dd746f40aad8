"""The first step: each kind of text is cut into blocks of cells, which go to `finding.tables`."""
