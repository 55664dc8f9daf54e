"""Use an installed `stylo` as an editor would, with an empty home folder and nothing on the path.

COMMAND is the program's full path, after any wrapper that it runs under. On Linux, run this under xvfb-run.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import textwrap
import zipfile
from html import escape
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from stylo_desktop.analysis.pipeline import analyse  # noqa: E402
from stylo_desktop.formats.reading import read  # noqa: E402
from stylo_desktop.formats.word_package import encrypt  # noqa: E402
from tests.formats import builders  # noqa: E402

SAMPLE = read(ROOT / "resources" / "sample.md")
TEXTS = [SAMPLE.paragraphs[index].text for index in SAMPLE.scored]


class Program:
    def __init__(self, command: list[str], folder: Path) -> None:
        self.command, self.folder = command, folder
        home = folder / "home"
        home.mkdir()
        kept = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "USERNAME", "TEMP", "TMP", "OMP_NUM_THREADS")
        self.environment = {name: os.environ[name] for name in kept if name in os.environ}
        self.environment |= dict.fromkeys(("HOME", "USERPROFILE", "PATH"), str(home))
        self.environment |= {name: os.environ[name] for name in os.environ if name.startswith(("WINE", "KMP_"))}
        self.environment["STYLO_HOME"] = str(home / "data")  # Windows finds its own by no variable
        if sys.platform == "linux":
            self.environment["QT_QPA_PLATFORM"] = "xcb"

    def __call__(self, *arguments: str, typed: str = "") -> str:
        """Run a command and return its output. Its input stays open meanwhile, as the wizard keeps it."""
        print("stylo", *arguments, flush=True)
        listening, typing = os.pipe()
        with os.fdopen(listening, "rb") as stdin, os.fdopen(typing, "wb", buffering=0) as keyboard:
            keyboard.write(typed.encode())
            result = subprocess.run(
                [*self.command, *arguments],
                cwd=self.folder,
                env=self.environment,
                stdin=stdin,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=900,
            )
        expect(result.returncode == 0 and "Traceback" not in result.stderr, f"it failed:\n{result.stderr[-4000:]}")
        return result.stdout


def expect(holds: object, problem: str) -> None:
    if not holds:
        sys.exit(f"Smoke test: {problem}")


def documents() -> dict[str, bytes]:
    """Return the sample's prose in every format."""
    plain = "\n\n".join(TEXTS)
    page = "".join(f"<p>{escape(text)}</p>" for text in TEXTS)
    rich = "".join(letter if letter.isascii() else f"\\u{ord(letter)}?" for letter in "\\par ".join(TEXTS))
    word = builders.docx("".join(builders.paragraph(escape(text)) for text in TEXTS))
    lines = [[(50, 100 + 12 * row, line) for row, line in enumerate(textwrap.wrap(text, 80))] for text in TEXTS]
    return {f"a.{extension}": plain.encode() for extension in ("txt", "md", "rst")} | {
        "a.tex": re.sub(r"[%$&]", r"\\\g<0>", plain).encode(),
        "a.html": page.encode(),
        "a.rtf": f"{{\\rtf1 {rich}}}".encode(),
        "a.docx": word,
        "locked.docx": encrypt(word, "key"),
        "a.odt": builders.odt(page.replace("p>", "text:p>")),
        "a.epub": builders.epub({"a.xhtml": page}),
        "a.pdf": builders.pdf(lines),
    }


def check_sample(stylo: Program) -> None:
    """The program must give what this checkout gives with its pinned libraries."""
    (stylo.folder / "sample.md").write_bytes(SAMPLE.parts[0].path.read_bytes())
    found = [boundary["probability"] for boundary in json.loads(stylo("analyse", "sample.md", "--json"))["boundaries"]]
    gap = max(abs(own - wanted) for own, wanted in zip(found, analyse(SAMPLE).probabilities, strict=True))
    expect(gap < 0.01, f"the sample's probabilities are out by up to {gap:.2f}")


def check_window(stylo: Program, document: str) -> None:
    from PySide6.QtGui import QImage

    stylo("gui", document, "--screenshot", "window.png")
    picture = QImage(str(stylo.folder / "window.png"))
    # The strip and its voice bands are the only colour that runs across the top of the window.
    columns, rows = range(0, picture.width(), 8), range(picture.height() // 12, picture.height() // 3)
    coloured = sum(any(picture.pixelColor(x, y).hsvSaturation() > 90 for y in rows) for x in columns)
    expect(coloured > 0.8 * len(columns), "the screenshot shows no probability strip")


def check_formats(stylo: Program) -> None:
    for name, content in documents().items():
        (stylo.folder / name).write_bytes(content)
        boundaries = json.loads(stylo("analyse", name, "--json", typed="key\n"))["boundaries"]
        expect(len(boundaries) >= 0.8 * len(TEXTS), f"{name} gave only {len(boundaries)} boundaries")


def check_exports(stylo: Program) -> None:
    stylo("annotate", "a.docx", "-o", "copy.docx", "--top", "2")
    with zipfile.ZipFile(stylo.folder / "copy.docx") as copy:
        expect(copy.read("word/comments.xml").count(b"<w:comment ") == 2, "the copy does not hold two comments")
    expect(json.loads(stylo("check", "a.docx", "--json"))["findings"], "nothing is written two ways")
    expect(json.loads(stylo("plan", "sample.md", "--json"))["sections"][0]["advice"], "the plan has no advice")
    stylo("fix", "a.docx", "-o", "fixed.docx")
    stylo("report", "a.docx", "-o", "report.docx")
    stylo("report", "locked.docx", "-o", "locked.pdf", typed="key\n")
    expect(read(stylo.folder / "locked.pdf", password="key").paragraphs, "the protected report is empty")
    stylo("report", "a.docx", "-o", "report.pdf")
    expect(read(stylo.folder / "report.pdf").paragraphs, "the report is empty")


def check_training(stylo: Program) -> None:
    chance = random.Random(0)
    for writer in range(6):
        own = " ".join(TEXTS[writer * len(TEXTS) // 6 : (writer + 1) * len(TEXTS) // 6]).split(". ")
        (stylo.folder / "corpus" / str(writer)).mkdir(parents=True)
        for number in range(3):
            text = "\n\n".join(". ".join(chance.choices(own, k=5)) for _ in range(14))
            (stylo.folder / "corpus" / str(writer) / f"{number}.txt").write_text(text, encoding="utf-8")
    events = stylo("train", "corpus", "-o", "model", "--adapt", "--name", "Own", "--progress-json", "--stop-with-input")
    expect(json.loads(events.splitlines()[-1])["event"] == "done", "training did not finish")
    expect("Own" in str(json.loads(stylo("analyse", "a.docx", "--json", "--model", "model"))["model"]), "wrong model")
    groups = json.loads(stylo("cluster", *(f"corpus/{a}/{b}.txt" for a in "05" for b in "012"), "-k", "2", "--json"))
    expect(len(groups["clusters"]) == 2, "the texts were not grouped")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, help="an empty folder to work in, which is kept")
    parser.add_argument(
        "--only", type=Path, metavar="DOCUMENT", help="only analyse the sample and this file, and open the window"
    )
    parser.add_argument("--exports", action="store_true", help="with --only, every format and export too")
    parser.add_argument("command", nargs="+", metavar="COMMAND")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        stylo = Program(args.command, (args.folder or Path(scratch)).resolve())
        check_sample(stylo)
        if args.only:
            (stylo.folder / args.only.name).write_bytes(args.only.read_bytes())
            expect(json.loads(stylo("analyse", args.only.name, "--json"))["boundaries"], "no boundaries")
            check_window(stylo, args.only.name)
            if args.exports:
                check_formats(stylo)
                check_exports(stylo)
        else:
            check_formats(stylo)
            check_window(stylo, "a.docx")
            check_exports(stylo)
            check_training(stylo)
    print("The smoke test passed.")


if __name__ == "__main__":
    main()
