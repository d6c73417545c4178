"""Informal topics in the Topics tab. Only `plugin` loads at start; it must stay light."""
