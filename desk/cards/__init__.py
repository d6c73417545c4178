"""Ledes that people wrote: reading them, and finding the report that each is about."""
