"""Getting and checking published recordings."""
