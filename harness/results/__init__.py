"""The numbers of a run: what is kept of it, and what follows from that."""
