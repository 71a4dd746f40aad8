"""What the games say, as pure functions: (state, house rules, dice) -> (new state, events)."""
