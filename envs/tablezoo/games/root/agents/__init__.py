"""The scripted player, the potential, and the inputs of the guided network."""
