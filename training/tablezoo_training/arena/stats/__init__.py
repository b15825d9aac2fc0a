"""Intervals, ratings and what games say about cards."""
