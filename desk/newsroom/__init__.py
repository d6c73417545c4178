"""The newsroom's store: imports, revisions, review and hand-off."""
