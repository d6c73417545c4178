"""Learning a house style from ledes that people wrote.

`examples` reads each lede into claims, and `cutting` cuts it into `patterns`. From those, `words`,
`phrases` and `sentences` propose `suggestions`. `search` tries each on a `layout` of the templates,
and keeps those that bring the drafts nearer and that `truth` allows. `fit` is the way in.
"""
