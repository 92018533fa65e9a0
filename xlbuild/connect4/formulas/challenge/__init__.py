"""The calculating blocks of the `connect4-challenge` hand-out."""
