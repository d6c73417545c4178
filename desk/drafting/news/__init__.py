"""A lede's first sentence, planned once from the Facts and then worded in any style."""
