"""The story-structure model's settings and results, as the Topics tab shows them."""
