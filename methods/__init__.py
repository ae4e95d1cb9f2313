"""One file a method. Every module here is imported by the registry."""
