"""The forms of a Score that is played here."""
