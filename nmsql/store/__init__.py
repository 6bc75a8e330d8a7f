"""The database file: its format, its connections, and taking turns at it."""
