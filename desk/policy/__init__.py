"""The newsroom's rules: who is protected, what may be said, and what deserves a flag."""
