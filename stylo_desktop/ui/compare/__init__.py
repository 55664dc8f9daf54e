"""The dialog that groups whole documents by style."""
