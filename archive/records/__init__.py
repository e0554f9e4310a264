"""A match's record in the archive: its revisions, and the names, comments and variants in it."""
