"""The check of numbers: which count each statement means, and what the figures make of it."""
