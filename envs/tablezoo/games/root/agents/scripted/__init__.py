"""The scripted player: a hand-set worth, roughly in victory points, for every legal action."""
