"""The scripted player, the potential and the guided network's inputs."""
