"""Games that are kept, as replays or as datasets."""
