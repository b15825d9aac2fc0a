"""What a game declares: its spec, options, card sets, actions and layouts."""
