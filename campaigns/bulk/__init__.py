"""Work on a whole campaign at once, done so that no other table notices."""
