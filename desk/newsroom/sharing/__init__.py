"""Work that leaves one store for another: hand-offs, backups and synced folders."""
