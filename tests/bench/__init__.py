"""`make bench`: the real server on loopback, against the targets in docs/performance.md."""
