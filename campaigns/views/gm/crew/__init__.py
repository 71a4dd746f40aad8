"""The Crew tab."""
