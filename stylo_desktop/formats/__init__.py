"""One reader a format, the rules that they share, and the Word comment writer."""
