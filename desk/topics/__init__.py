"""Corpora, and the models that are run on them. No Qt, and nothing about LAPD reports."""
