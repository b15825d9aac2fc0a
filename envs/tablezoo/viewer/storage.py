"""Pictures as stored data."""

COLOUR = r"(#[0-9a-fA-F]{6})?"
OUTLINE = r"[MmLlHhVvCcSsQqTtAaZz0-9eE\s,.+-]*"
