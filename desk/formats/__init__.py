"""Tables, dates, Word text, safe saves and opening a database: one of each, for both tabs."""
