"""The words by which people label a Mastermind workbook's cells, as patterns for `role_of`.

They are in small letters and have no accents. Besides English, they cover the commonest words in
German, Dutch, French, Spanish, Portuguese, Italian, Swedish, Danish, Norwegian and Polish.
"""

_PLACE = r"(places?|positions?|pos|spots?|slots?|locations?|holes?)"
_BLACK = (
    r"blacks?|blk|bulls?|●+|⚫+|schwarz\w*|zwarte?|noire?s?|negr[oa]s?|pret[oa]s?|ner[oiae]|"
    r"svarta?|sorte|czarn\w+|bullen|taureaux|toros|fijas|byki"
)
_WHITE = (
    r"whites?|wht|cows?|○+|⚪+|weiss\w*|wit(te)?|blanc(s|hes?)?|blanc[oa]s?|branc[oa]s?|"
    r"bianc(o|hi|a|he)|vita?|hvi[dt]e?|biał\w+|kuhe|vaches|vacas|picas|krowy"
)
_MISPLACED = (
    rf"near(ly|s)?|misplaced|(wrong|other|different|out of|not in) {_PLACE}|partials?|close|"
    r"colou?rs? only|blows?|almost|elsewhere|inexact|displaced|mal (place|colocad)\w*|"
    r"falsche\w* (stelle|position|platz)"
)
_PLACED = (
    rf"exact(ly|s)?|(right|correct|same|in|and|&) {_PLACE}|hits?|perfect|(well|correctly) placed|"
    r"spot on|bien (place|colocad)\w*|richtige\w* (stelle|position|platz)|volltreffer"
)

# "Right colour" and "Matches" are in none of these: they may count the blacks too.
COUNTS = {
    "both": rf"({_BLACK}|b)\W+(and |then )?({_WHITE}|w)|({_WHITE}|w)\W+(and |then )?({_BLACK}|b)",
    "whites": rf"{_WHITE}|^(# ?)?[wc]$|^(?!.*({_BLACK}))(.*\W)?({_MISPLACED})",
    "blacks": rf"{_BLACK}|^(# ?)?b$|{_PLACED}",
}
SCORE = {
    "score": r"scores?|results?|feedback|clues?|keys?|response|hints?|marks?|reply|^pegs$|"
    r"ergebnis|bewertung|resulta\w+|reponse|pistas?|risultato|uitslag|wynik"
}
RESULTS = COUNTS | SCORE
# A result's label with one of these words may be about the result, and not for it.
ASIDES = {
    "aside": r"check\w*|ok|tests?|expected|should|agrees?|so far|best|average|running|totals?|sum|"
    r"cumulative|max\w*|diff\w*|errors?|latest|last|raw|temp|helpers?|\+"
}

_SECRET = (
    r"secret[oe]?|hidden|to (guess|crack|find|break)|(code ?)?maker|setter|geheim\w*|segret\w|"
    r"hemlig\w*|tajny"
)
_GUESS = (
    r"guess(es)?|try|tries|attempts?|(code ?)?breaker|player|trial|probes?|versuche?|tipps?|"
    r"poging(en)?|gok|essais?|propositions?|intentos?|jugadas?|tentativ\w+|palpites?|gissning\w*|"
    r"g[æj]e?t\w*|prob[ay]"
)
_CODE = (
    r"code|answer|solution|target|actual|master|pattern|combina[tic]\w+|codigo|codice|clave|kode?|"
    r"losung|senha"
)
CODES = {
    "guess": rf"^(?!.*({_SECRET}))(.*\W)?({_GUESS})|^g ?\d$",
    "code": rf"{_SECRET}|{_CODE}|^[cs] ?\d$",
}
TURNS = {"guess": r"turns?|rounds?|go|moves?|runde|zug|tour|turno|beurt"}  # over a board's rows
FIXED = {
    "fixed": r"fixed|static|part (3|three|iii)|non-?adaptive|in advance|my set|the set|"
    r"(tells?|told) .*apart|feste|fixes|fij[oa]s"
}
SUMMARY = {
    "summary": r"secret|code|answer|solution|total|used|needed|taken|number of|solved|found|"
    r"cracked|deduced|decoded|result|outcome"
}
COLOUR_WORDS = (
    *("Red", "Green", "Blue", "Yellow", "Orange", "Purple", "Black", "White", "Pink", "Brown"),
    *("Grey", "Gray", "Violet", "Cyan", "Magenta"),
)
