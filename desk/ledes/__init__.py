"""From a report to facts and a draft; comparing, checking and learning from ledes."""
