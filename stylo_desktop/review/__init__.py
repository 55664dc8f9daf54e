"""The editor's work on a document: decisions, their passage between drafts, and what is handed over."""
