"""Errors whose message is written for the user: one line with the file, the cause and the remedy."""


class StyloError(Exception):
    """An expected failure. Its message never holds document text."""


class ReadError(StyloError):
    """A file cannot be read as a document."""


class PasswordError(ReadError):
    """A document is encrypted, and the password is missing or wrong."""


class TooLittleProseError(StyloError):
    """A document has fewer than two paragraphs of English prose."""


class ModelError(StyloError):
    """A model is missing, damaged or from a newer release."""


class CorpusError(StyloError):
    """A corpus cannot be read, or is too small to learn from."""


class CancelledError(Exception):
    """The caller asked a task to stop."""
