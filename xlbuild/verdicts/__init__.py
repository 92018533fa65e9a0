"""Trials, findings and reports. Knows no game."""
