"""The benchmark: fixed tasks across all the games, scored cell by cell."""
