"""Rows into stored documents, each in its topic and in its place there."""
