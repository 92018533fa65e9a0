"""Reads a file of recorded games: all of it, or a refusal.

sources    text, JSON or a workbook  ->  rows of cells
table      rows                      ->  the header, and the rows that are not `clutter`
columns    a table                   ->  each place where the moves may stand
entries    such a place              ->  each row's moves, with its other cells accounted for
readings   entries                   ->  each way to make games of them, parsed by `notation`
games      readings                  ->  the games on which they agree, once `checks` pass
"""
