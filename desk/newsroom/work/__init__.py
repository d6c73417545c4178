"""What people do: writing, reporting, reviewing, arranging editions and changing the wording."""
