"""Learning curves over seeds: from run folders or a table, to a figure and matrices."""
