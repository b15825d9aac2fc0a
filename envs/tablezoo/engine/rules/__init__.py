"""What the rules of every game build on: pending steps, piles and chance."""
