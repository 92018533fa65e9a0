"""The words by which people label the cells of the Connect 4 case, as patterns for `role_of`."""

MOVES = {"moves": r"moves|sequence|move (list|string)|zuge|coups|jugadas"}
RESULTS = {
    "column": r"col(umn)?|spalte|colonne|columna|kolom",
    "row": r"row|height|level|zeile|reihe|ligne|rangee|fila|rij",
    "pieces": r"pieces|discs|disks|counters|tokens|moves|turns|length|plies|"
    r"(piece|move|turn) (count|number|no)|(winning|final|last) (move|turn)|steine|zuge|jetons|"
    r"pions|coups|fichas|zetten",
    "winner": r"winner|who|won|wins|result|outcome|victor|winning (player|colou?r|side)|"
    r"sieger|gewinner|gagnant|vainqueur|ganador|winnaar",
}
