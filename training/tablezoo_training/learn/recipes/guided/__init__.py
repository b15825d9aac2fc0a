"""The recipe `guided`: MaskablePPO ranks the script's favourite actions."""
