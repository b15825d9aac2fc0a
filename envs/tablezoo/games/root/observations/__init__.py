"""What a seat is shown: facts only."""
