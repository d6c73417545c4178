"""Lede Desk: from an LAPD export to an approved lede."""

__version__ = "0.1.0"
APP_NAME = "Lede Desk"
