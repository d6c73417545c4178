"""The Trends tab: leads, counts, and the stories that are written from them."""
