"""The store's side of counts: its tally, its leads, and the figures that pieces cite."""
