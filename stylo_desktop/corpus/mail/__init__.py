"""Mail as a corpus: the cleaning pipeline of chapter 2 of Graham's thesis."""

from stylo_desktop.corpus.mail.article import Article
from stylo_desktop.corpus.mail.pipeline import (
    STEPS,
    Contribution,
    Digest,
    MailCorpus,
    StepReport,
    is_mail,
    read_mail,
)

__all__ = ["STEPS", "Article", "Contribution", "Digest", "MailCorpus", "StepReport", "is_mail", "read_mail"]
