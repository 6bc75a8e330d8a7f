"""Word lists, fitted weights and the demo corpus."""
