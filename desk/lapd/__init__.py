"""LAPD's exports: layouts, rows, reports and the codebook."""
