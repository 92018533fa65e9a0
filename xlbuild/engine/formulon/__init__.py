"""formulon, which follows Excel 365, and the idioms that it needs rewritten."""
