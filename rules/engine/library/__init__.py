"""Tables, creatures and environments."""
