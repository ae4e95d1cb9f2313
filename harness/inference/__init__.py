"""Saved models, and verdicts from them."""
