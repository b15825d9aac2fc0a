"""The row of facts for each legal action, with a file for each faction."""
