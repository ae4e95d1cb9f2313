"""Feature extractors. Every module here is imported by the registry."""
