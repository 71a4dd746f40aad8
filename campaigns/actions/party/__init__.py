"""Characters, items, packs, coins, conditions and lights."""
