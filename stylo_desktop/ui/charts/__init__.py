"""The charts of the main window, and the base that every chart shares."""
