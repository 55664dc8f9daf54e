"""The experiments of the two papers, and the grouping of whole texts that grew from one of them."""
