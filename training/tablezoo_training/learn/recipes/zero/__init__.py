"""The recipe `zero`: compiled PPO on the facts of every legal action."""
