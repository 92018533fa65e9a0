"""Other people's scorers, solvers and fixed sets: where their cells are, and what they mean.

A wrong range, or another way of writing pegs, must never pass for a fault in the work.
"""
