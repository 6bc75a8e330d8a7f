"""The site's own pages. Each is a function from a visit to a page, and reads the snapshot with a few small queries."""
