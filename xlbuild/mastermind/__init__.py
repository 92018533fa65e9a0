"""Mastermind: its rules, its strategies and its workbooks."""
