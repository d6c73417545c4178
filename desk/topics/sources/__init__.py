"""Readers that stream documents out of files, one module for each family of formats."""
