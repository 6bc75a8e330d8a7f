"""The site: a SQLite snapshot of a database, and the Datasette plugin that gives it pages."""
