import io
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_desktop.core.errors import CorpusError
from stylo_desktop.corpus.mail import STEPS, is_mail, read_mail
from stylo_desktop.corpus.mail.messages import postings
from stylo_desktop.corpus.mail.pipeline import clean

OWN = "The pump failed twice last week and nobody was told about it."
OTHER = "We replaced the valve in March and it has held ever since then."
HEAD = "From: First Writer <first@example.org>\nSubject: Pumps\n\n"
RULE = "-" * 30


def cleaned(body, **options):
    (posting,) = postings((HEAD + body).encode(), "message")
    return clean(posting.articles[0], **options)


def quoted(article):
    return [" ".join(" ".join(lines).split()) for lines in article.quotations]


def digest(*, trailer):
    text = f"RISKS-LIST: Risks-Forum Digest\n\n  Contents:\nPumps (First)\n\n{'-' * 70}\n\n"
    text += f"Date: 1 Apr 1997\nFrom: first@example.org\nSubject: Pumps\n\n{OWN}\n\n{RULE}\n\n"
    text += f"Date: 2 Apr 1997\nFrom: RISKS\nSubject: Valves\n\n{OTHER}\n\n" + f"> {OWN}\n" * 4
    if trailer:
        text += (
            f"\n{RULE}\n\nDate: 1996\nFrom: RISKS-request@example.org\nSubject: Abridged info on RISKS\n\nJoin us.\n"
        )
        text += f"\n{RULE}\n\nEnd of RISKS-FORUM Digest 19.01\n"
    return text


@pytest.mark.parametrize("trailer", [True, False])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_digest_keeps_its_last_article_and_indexes_its_boundaries(tmp_path, trailer, line_end):
    (tmp_path / "risks").write_text(digest(trailer=trailer), newline=line_end)
    (found,) = read_mail(tmp_path).digests
    assert found.paragraphs == (" ".join([OWN] * 4), OWN, OTHER)
    assert found.senders == (None, "first@example.org", "risks")
    assert found.owners == (0, 1, 2)


@pytest.mark.parametrize(
    "quotation",
    [
        f"> {OTHER}\n" * 4,
        f": {OTHER}\n" * 4,
        f"| {OTHER}\n" * 4,
        f"  SW> {OTHER}\n" * 4,
        "second@example.org writes:\n" + f"# {OTHER}\n" * 4,
        "second@example.org wrote:\n\n" + f"   {OTHER}\n" * 4,
        '"' + "\n".join([OTHER] * 4) + '"\n',
    ],
)
def test_each_kind_of_quotation_is_moved_without_its_marks(quotation):
    article = cleaned(f"{OWN}\n\n{quotation}\n{OWN}\n")
    assert article.paragraphs == (OWN, OWN)
    assert quoted(article) == [" ".join([OTHER] * 4)]


def test_a_nested_quotation_is_a_contribution_of_its_own_and_a_short_one_is_dropped():
    article = cleaned(f"> {OTHER}\n" * 2 + f">> {OWN}\n" * 4 + f"> {OTHER}\n" * 2 + f"\n{OWN}\n\n> {OTHER}\n\n{OWN}")
    assert quoted(article) == [" ".join([OTHER] * 4), " ".join([OWN] * 4)]
    assert [find.lines for find in article.finds if find.step == "short_quotations"] == [1]


def test_a_reply_above_the_original_keeps_only_its_own_words():
    article = cleaned(f"{OWN}\n\nThanks,\nFirst\n\n-----Original Message-----\nFrom: b@c.org\nTo: First\n\n{OTHER}")
    assert article.paragraphs == (OWN,)


def test_lists_and_signs_in_mid_sentence_are_not_quotations():
    article = cleaned(
        f"It fails when the flow is\n> 5 litres a second, or\nso I hear.\n\n  - one pump\n  - two\n\n{OWN}"
    )
    assert len(article.paragraphs) == 3
    assert "> 5 litres" in article.after


def test_an_escaped_from_is_repaired_unless_it_is_within_a_quotation():
    assert cleaned(f"{OWN}\n\n>From then on it leaked, and the floor was wet.").paragraphs[1].startswith("From then")
    assert cleaned(f"> {OTHER}\n>From then on it leaked.\n\n{OWN}").paragraphs == (OWN,)


@pytest.mark.parametrize(
    "signature",
    [
        "First",
        "Cheers,\nfw",
        "-- \nA motto that goes on for a while and says very little.",
        "First Writer, Pump Works\nfirst@example.org  (555) 555-0100\n\n  'A motto.'",
        "==========\n| Pump Works | first@example.org |\n==========",
    ],
)
def test_signatures_go_and_a_postscript_stays(signature):
    postscript = "P.S. The spare one is in the shed behind the office."
    assert cleaned(f"{OWN}\n\n{signature}\n\n{postscript}").paragraphs == (OWN, postscript)


def test_a_short_message_is_not_a_signature():
    assert cleaned("Quite Right").paragraphs == ("Quite Right",)


def test_indented_paragraphs_are_split():
    assert cleaned(f"   {OWN}\n{OWN}\n{OWN}\n   {OTHER}\n{OTHER}\n{OTHER}").paragraphs == (
        " ".join([OWN] * 3),
        " ".join([OTHER] * 3),
    )


def test_encoded_files_and_list_footers_go():
    body = f"{OWN}\n\nbegin 644 pump.gif\n" + ("M" + "A" * 60 + "\n") * 3 + f"end\n\n{'_' * 40}\nPumps mailing list\n"
    assert cleaned(body).paragraphs == (OWN,)


def test_each_step_can_be_switched_off_and_reports_what_it_took(tmp_path):
    (tmp_path / "1").write_text(f"{HEAD}{OWN}\n\n> {OTHER}\n\n{OWN}\n-- \nFirst Writer\n")
    report = {row.step: (row.finds, row.lines, row.words) for row in read_mail(tmp_path).report}
    assert list(report) == list(STEPS)
    assert (report["headers"], report["signatures"], report["quotations"]) == ((1, 2, 6), (1, 2, 3), (1, 1, 14))
    for step, kept in (("headers", "Subject"), ("signatures", "First Writer"), ("quotations", OTHER)):
        assert kept not in read_mail(tmp_path).articles[0].after
        assert kept in read_mail(tmp_path, skip=[step]).articles[0].after
    with pytest.raises(CorpusError, match="no cleaning step"):
        read_mail(tmp_path, skip=["everything"])


def test_a_mailbox_is_cut_into_digests_of_about_fifteen(tmp_path):
    message = "From - Mon Apr  1 10:00:00 1996\nFrom: w{0} at example.org (W)\nSubject: x\n\nFrom day {0} on, {1}\n\n"
    (tmp_path / "box").write_text("".join(message.format(n, OWN) for n in range(32)))
    corpus = read_mail(tmp_path / "box")
    assert [len(digest.contributions) for digest in corpus.digests] == [16, 16]
    assert [part.sender for d in corpus.digests for part in d.contributions] == [f"w{n}@example.org" for n in range(32)]


def test_mime_is_decoded_and_attachments_are_left_out():
    message = (
        b"From: a@example.org\nSubject: x\nContent-Type: multipart/mixed; boundary=B\n\n--B\n"
        b"Content-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n"
        b"The caf=E9 was shut all day and we ate at ho=\nme.\n--B\nContent-Disposition: attachment\n\nOther\n--B--\n"
    )
    assert clean(next(postings(message, "")).articles[0]).after == "The café was shut all day and we ate at home."


def test_a_message_in_html_alone_is_read_with_its_quotations():
    message = f"Content-Type: text/html; charset=utf-8\n{HEAD}<p>Café. {OWN}</p><blockquote>{OTHER}</blockquote>"
    assert clean(next(postings(message.encode(), "")).articles[0]).after == f"Café. {OWN}"


def test_an_archive_reads_as_its_folder_does_in_the_order_of_the_numbers(tmp_path):
    archive = tmp_path / "news.tar.xz"
    with tarfile.open(archive, "w:xz") as tar:
        for name in ("news/b/1", "news/a/10", "news/a/9"):
            content = f"{HEAD}Message {name} says that {OWN}".encode()
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    corpus = read_mail(archive)
    assert [article.source for article in corpus.articles] == ["news/a/9", "news/a/10", "news/b/1"]
    assert corpus.digests == read_mail(tmp_path / "news").digests
    assert is_mail(archive) and is_mail(tmp_path / "news")
    archive.write_bytes(archive.read_bytes()[:90])
    with pytest.raises(CorpusError, match="damaged"):
        read_mail(archive)


def test_prose_is_not_mail(tmp_path):
    (tmp_path / "essay.txt").write_text(f"Note: {OWN}\n\n{'-' * 70}\n\n{OTHER}")
    assert not is_mail(tmp_path)
    with pytest.raises(CorpusError, match="holds no digest"):
        read_mail(tmp_path)


LINES = ["", OWN, f"> {OWN}", f">>{OTHER}", ">", "-- ", "First", f"   {OWN}", f'"{OWN}"', "a@b.org writes:", "|", RULE]


@given(st.lists(st.sampled_from(LINES), max_size=30))
def test_every_word_is_kept_or_reported(lines):
    article = cleaned("\n".join(lines))
    removing = set(STEPS) - {"escaped_from", "short_quotations", "indented_paragraphs"}
    removed = sum(find.words for find in article.finds if find.step in removing)
    assert removed + len(" ".join(article.lines).split()) == len(article.before.split())


def test_the_risks_digests(shared):
    corpus = read_mail(shared / "data" / "mail" / "risks")
    assert len(corpus.digests) == 5
    text = " ".join(paragraph for digest in corpus.digests for paragraph in digest.paragraphs)
    assert len(text.split()) > 15_000
    assert not any(left in text for left in ("RISKS-LIST", "SUBSCRIPTIONS", "End of RISKS", "Received:", "ICBM"))
