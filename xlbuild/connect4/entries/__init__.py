"""Other people's work on the Connect 4 case: where its cells are, and what they mean."""
