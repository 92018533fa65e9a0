"""The sheets that a learner sees in the `connect4-challenge` hand-out."""
