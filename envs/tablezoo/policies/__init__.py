"""Players: random, scripted, search and networks, and users' own behind the same interface."""
