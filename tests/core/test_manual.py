"""The manual's examples run, and its links lead somewhere."""

import re
import shutil
from pathlib import Path

import pytest

from stylo_desktop import load_sheet
from stylo_desktop.cli.main import build_parser
from stylo_desktop.consistency.rules import RULES

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "models/MODEL_CARD.md"]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(f"```{language}\n(.*?)```", text_of(name), re.DOTALL)


def test_the_api_examples_run_in_order(tmp_path, monkeypatch, capsys):
    (tmp_path / "resources").mkdir()
    shutil.copy(ROOT / "resources/sample.md", tmp_path / "resources")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(examples("docs/api.md", "python")), {})
    assert "Sentences" in capsys.readouterr().out and (tmp_path / "report.html").exists()


def test_the_example_style_sheet_loads_and_every_rule_is_described(tmp_path):
    (tmp_path / "a.toml").write_text(*examples("docs/consistency.md", "toml"), encoding="utf-8")
    assert load_sheet(tmp_path / "a.toml").wants("never-defined")
    assert not [rule for rule in RULES if f"`{rule}`" not in text_of("docs/consistency.md")]


def test_every_command_is_described_with_options_that_it_has():
    commands = build_parser()._subparsers._group_actions[0].choices
    usages = re.findall(r"^    stylo (\w+)(.*)", text_of("docs/command-line.md"), re.MULTILINE)
    assert {name for name, _ in usages} == commands.keys()
    for name, usage in usages:
        assert name == "replicate" or set(re.findall(r"--[a-z-]+", usage)) <= set(commands[name]._option_string_actions)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], anchor
