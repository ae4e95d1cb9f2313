"""One reader a dataset. Every module here is imported by the registry."""
