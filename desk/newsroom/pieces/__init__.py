"""Ledes, follow-ups, stories and editions, as their histories leave them."""
