"""Results as tables, pages and CSV."""
