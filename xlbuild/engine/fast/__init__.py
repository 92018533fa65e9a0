"""The fast engine: each operation on the safe list, calculated once for each set of arguments."""
