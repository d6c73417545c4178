"""Paragraph types that people define by words and examples, and the outline that they give.

Nothing here loads numba, SciPy or scikit-learn, so it can run while someone types.
"""
