"""What a police report is, whichever file it came from."""
