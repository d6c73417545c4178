"""Regular expressions that the diff, card matching and learning read a lede with."""
