"""Root for people: names, text and pictures."""
