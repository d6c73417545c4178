"""Setting up a checkout, and making the downloads. Nothing here ships."""
