"""The tasks of the Connect 4 case: each one's trials, rule and causes."""
