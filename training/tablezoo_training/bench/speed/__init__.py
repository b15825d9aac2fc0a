"""Measure how fast the environments run, beside other libraries and against their targets."""
