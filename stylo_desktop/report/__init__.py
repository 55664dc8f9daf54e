"""What is handed to others: Word copies, lists and style sheets."""
