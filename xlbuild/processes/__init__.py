"""Work in other processes, with nothing left running however the program ends."""
