"""Names, text and pictures."""
