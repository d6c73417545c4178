"""From Facts to a draft: slots, templates, the card, and where each phrase came from."""
