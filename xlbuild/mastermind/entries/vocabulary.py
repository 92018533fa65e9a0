"""The words by which people label a Mastermind workbook's cells, as patterns for `role_of`."""

_PLACE = r"(places?|positions?|pos|spots?|slots?|locations?|holes?)"
_BLACK = r"blacks?|blk|bulls?|●+|⚫+"
_WHITE = r"whites?|wht|cows?|○+|⚪+"
_MISPLACED = (
    rf"near(ly|s)?|misplaced|(wrong|other|different|out of|not in) {_PLACE}|partials?|close|"
    r"colou?rs? only|blows?|almost|elsewhere|inexact|displaced"
)
_PLACED = (
    rf"exact(ly|s)?|(right|correct|same|in|and|&) {_PLACE}|hits?|perfect|(well|correctly) placed|"
    r"spot on"
)

# "Right colour" and "Matches" are in none of these: they may count the blacks too.
COUNTS = {
    "both": rf"({_BLACK}|b)\W+(and |then )?({_WHITE}|w)|({_WHITE}|w)\W+(and |then )?({_BLACK}|b)",
    "whites": rf"{_WHITE}|^(# ?)?[wc]$|^(?!.*({_BLACK}))(.*\W)?({_MISPLACED})",
    "blacks": rf"{_BLACK}|^(# ?)?b$|{_PLACED}",
}
SCORE = {"score": r"scores?|results?|feedback|clues?|keys?|response|hints?|marks?|reply|^pegs$"}

_SECRET = r"secret|hidden|to (guess|crack|find|break)|(code ?)?maker|setter"
_GUESS = r"guess(es)?|try|tries|attempts?|(code ?)?breaker|player|trial|probes?"
CODES = {
    "guess": rf"^(?!.*({_SECRET}))(.*\W)?({_GUESS})|^g ?\d$",
    "code": rf"{_SECRET}|code|answer|solution|target|actual|master|pattern|combination|^[cs] ?\d$",
}
FIXED = {
    "fixed": r"fixed|static|part (3|three|iii)|non-?adaptive|in advance|my set|the set|"
    r"(tells?|told) .*apart"
}
SUMMARY = {
    "summary": r"secret|code|answer|solution|total|used|needed|taken|number of|solved|found|"
    r"cracked|deduced|decoded|result|outcome"
}
