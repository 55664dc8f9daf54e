"""What a document writes two ways."""
