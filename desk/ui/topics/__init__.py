"""The Topics tab, and the outline that it lends to the Ledes tab."""
