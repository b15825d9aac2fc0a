"""The script, the potential and the guided network's inputs."""
