"""The list of topics and their details, for either model."""
