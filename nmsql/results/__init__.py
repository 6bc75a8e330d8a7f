"""Reading a run: explanations, marked words and the user's own SQL."""
