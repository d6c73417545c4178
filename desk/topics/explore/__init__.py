"""From a topic to its documents. Each model describes its run as a `Fit`; the rest is shared."""
