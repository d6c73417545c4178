"""Learning a house style from ledes that people wrote."""
