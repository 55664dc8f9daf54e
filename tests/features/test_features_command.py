import csv
import io

from stylo_desktop.cli.main import main
from stylo_desktop.features.registry import FAMILIES

PROSE = "The committee met twice in the spring, and it agreed on nothing at all."


def table(capsys, tmp_path, *options):
    (path := tmp_path / "report.md").write_text(
        f"# Minutes\n\n{PROSE}\n\n=SUM is what they “wrote”. {PROSE}\n", "utf-8"
    )
    assert main(["features", str(path), *options]) == 0
    return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))


def test_every_family_is_given_for_every_scored_paragraph(capsys, tmp_path):
    first, second = table(capsys, tmp_path)
    assert {name.partition(":")[0] for name in first} == {"paragraph", "text", "words", *FAMILIES}
    assert (first["paragraph"], first["text"], first["mean_sentence_length:mean words a sentence"]) == (
        "1",
        PROSE,
        "14",
    )
    assert first["thesis_function_words:the"] == "14.2857"
    assert second["text"].startswith("'=SUM")


def test_only_open_ended_families_are_cut_short(capsys, tmp_path):
    first, _ = table(capsys, tmp_path, "--families", "thesis_function_words,phrases", "--top", "3")
    assert len(first) == 3 + 40 + 3


def test_an_unknown_family_is_refused(capsys):
    assert main(["features", "report.md", "--families", "colour"]) == 1
    assert "no family 'colour'" in capsys.readouterr().err
