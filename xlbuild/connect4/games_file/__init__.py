"""Reads a file of recorded games: all of it, or a refusal.

`sources` make rows of cells, and `table` takes out the header and the clutter. Each of the `places`
where the moves may stand is then read in each shape (`game_rows`, `move_rows`). A reading must
account for its `leftovers`, and pass `lookalikes` and `checks`. `games` gives what the readings
that survive agree on.
"""
