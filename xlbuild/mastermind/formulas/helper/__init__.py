"""The workings of the helper for a game that is played elsewhere."""
