"""Every chart and map, for the window and for files. They take plain data."""
