"""Informal topics: word vectors, their clusters, and how those compare with a set of categories.

After the paper "Automatic extraction of informal topics from online suicidal ideation".
"""
