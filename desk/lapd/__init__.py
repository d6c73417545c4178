"""From the LAPD's export files to Reports, and what its codes mean."""
