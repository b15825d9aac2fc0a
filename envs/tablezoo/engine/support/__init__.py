"""Plain helpers that know nothing of games: files, spelling and phrases."""
