"""The benchmark suite, and the measurement of speed."""
