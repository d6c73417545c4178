"""Finding reports: the queue, its filters and its search."""
