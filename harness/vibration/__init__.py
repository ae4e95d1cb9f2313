"""Signal analysis that is particular to bearings, in NumPy and SciPy alone."""
