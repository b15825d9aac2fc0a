"""The factions' boards: one frame for all, and a file for what each prints inside it."""

from .frame import BOARD_WIDTH, draw_board

__all__ = ["BOARD_WIDTH", "draw_board"]
