"""The glue between annotated Python and Numba. Nothing here knows about games."""
