"""What the LAPD said and when: loads, versions of reports, and the tables derived from them."""
