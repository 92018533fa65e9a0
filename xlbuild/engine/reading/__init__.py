"""Turns a saved .xlsx into cells, formulas and circuits. Knows no engine."""
