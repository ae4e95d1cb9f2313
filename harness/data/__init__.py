"""Recordings: describing, fetching, splitting and caching them."""
