"""Rows out: tables for people, CSV and JSON Lines for programs, and kept rows in the format that they came in."""
