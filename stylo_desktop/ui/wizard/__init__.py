"""The retraining wizard, a front end to `stylo train`, and the dialog that manages models."""
