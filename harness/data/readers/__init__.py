"""Reading signals from files."""
