"""The reader of sentences about counts: text → terms → clauses → statements.

The rest of `english` reads what a lede says of one report. Both use its lexicon and numerals.
"""
