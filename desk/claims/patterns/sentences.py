"""Where sentences end."""

import re

# Same-length swaps, so that positions in the working text are positions in the lede.
PLAIN = str.maketrans("‘’“”‐‑–\u00a0\n\t", "''\"\"---   ")
SENTENCE_END = re.compile(
    r"(?<![ap]\.m)(?<!\b[A-Z])(?<!\bSt)(?<!\bJr)(?<!\bAve)(?<!\bBlvd)[.!?][\"']? +(?=[\"']?[A-Z])"
)
