"""Train, evaluate and compare policies."""
