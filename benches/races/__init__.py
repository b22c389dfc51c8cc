"""One file for each race of peers.py. `course` holds what they share."""
