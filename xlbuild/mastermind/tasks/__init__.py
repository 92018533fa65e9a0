"""The three parts of the challenge: each one's trials, rule and causes."""
