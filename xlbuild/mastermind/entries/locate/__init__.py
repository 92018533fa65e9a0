"""Finds the cells of a task in a workbook, when no flags say where they are."""
