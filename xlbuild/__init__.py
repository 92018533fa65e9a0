"""Mastermind and Connect 4 as .xlsx workbooks that run on formulas alone."""

from xlbuild.api import (
    build_all,
    build_connect4,
    build_connect4_challenge,
    build_connect4_replay,
    build_mastermind,
    build_mastermind_challenge,
    build_mastermind_classic,
    build_mastermind_helper,
    build_mastermind_match,
    build_mastermind_scoring,
    build_mastermind_solver,
    check_workbook,
    mark_folder,
    replay,
    score,
    secret_code,
    smallest_fixed_set,
    strategies,
)
from xlbuild.errors import InputError

__version__ = "1.0.0"
__all__ = [
    "InputError",
    "build_all",
    "build_connect4",
    "build_connect4_challenge",
    "build_connect4_replay",
    "build_mastermind",
    "build_mastermind_challenge",
    "build_mastermind_classic",
    "build_mastermind_helper",
    "build_mastermind_match",
    "build_mastermind_scoring",
    "build_mastermind_solver",
    "check_workbook",
    "mark_folder",
    "replay",
    "score",
    "secret_code",
    "smallest_fixed_set",
    "strategies",
]
