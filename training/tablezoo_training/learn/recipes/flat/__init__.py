"""The recipe `flat`: stock MaskablePPO on the flat observation."""
