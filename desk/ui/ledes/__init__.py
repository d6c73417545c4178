"""The Ledes tab."""
