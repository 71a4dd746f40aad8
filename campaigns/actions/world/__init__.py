"""Sites, their places and exits, and walking them."""
