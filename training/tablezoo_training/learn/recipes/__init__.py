"""What `tablezoo train` runs: settings, networks, self-play and run folders."""
