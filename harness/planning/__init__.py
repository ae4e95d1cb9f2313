"""From a study to its trials, checked before any work."""
