"""Each faction's own rules."""
