"""The engine. What a game's author needs is gathered in `tablezoo.engine.kit`."""
