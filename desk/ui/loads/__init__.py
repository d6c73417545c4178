"""The list of loads, and the forms that correct them."""
