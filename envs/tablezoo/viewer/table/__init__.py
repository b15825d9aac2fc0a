"""A person plays against policies, in the browser or the terminal."""
