"""The tabs on either side of the text."""
