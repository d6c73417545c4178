"""Every feature, used on invented data, with its results checked. It ships with the program."""
