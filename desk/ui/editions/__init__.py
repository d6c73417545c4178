"""The Editions tab."""
