"""The Tables tab: the signed-in GM's own tables and environments, beside the shared library."""
