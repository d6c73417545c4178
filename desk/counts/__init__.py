"""Counts of reports, their comparisons, and leads."""
