"""Lede Desk: from an LAPD export to an approved lede."""

__version__ = "0.2.0"
APP_NAME = "Lede Desk"
