"""Charts and maps, drawn from plain data, on screen or into a file."""
