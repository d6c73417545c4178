"""The story-structure model: which kinds of paragraph a corpus has, and in what order.

Only `model` and the sampler under it load numba. A saved run opens and tags without it.
"""
