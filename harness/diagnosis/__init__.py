"""Verdicts on recordings, and their evidence. Nothing here imports torch."""
