"""The rules that all factions share. Numbers such as R4.6 are those of the rules tests."""
