"""What the LAPD said and when: loads, versions of a report, and which version stands."""
