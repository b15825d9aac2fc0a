"""Policies take their seats and play: seeds, the loop that plays games, the learner's batch."""
