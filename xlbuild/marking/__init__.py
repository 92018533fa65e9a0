"""The `check` and `mark` commands: works out what a workbook is, and tries it."""
