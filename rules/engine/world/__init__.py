"""Sites: directions, where places lie on a map, and the routes between them."""
