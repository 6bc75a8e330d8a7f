"""Runs against labels: measures, thresholds, fitted weights and experiments."""
