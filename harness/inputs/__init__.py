"""What a network sees of a window. Every module here is imported by the registry."""
