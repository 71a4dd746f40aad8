"""What pages are drawn from, as frozen values. Nothing here writes."""
