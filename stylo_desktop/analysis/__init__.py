"""From a document to probabilities, evidence, reasons and voices."""
