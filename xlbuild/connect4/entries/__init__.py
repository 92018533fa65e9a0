"""Other people's models of the Connect 4 case: where their cells are, and what they mean."""
