"""A newsroom's own house style: its changes, their effect, and learning them."""
