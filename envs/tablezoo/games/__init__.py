"""The bundled games, a folder each."""

BUNDLED = {
    "holy_roller": "cooperative dice and cards, 1 to 5 players",
    "roil": "competitive court building, 2 to 6 players",
    "quest_for_colors": "solo or cooperative adventure, 1 or 2 players",
    "two_heirs": "competitive tile laying, 2 players",
    "root": "asymmetric woodland war, 1 to 6 players",
}

# "NAME-v1" is the `SPEC_V1` of NAME's folder.
EDITIONS: dict[str, str] = {
    "quest_for_colors-v1": "retries keep the chapter's Hearts, and every game ends",
    "holy_roller-v1": "evil keeps coming through all seven seals",
}
