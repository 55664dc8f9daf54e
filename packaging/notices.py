"""Gather the licence of every library in the frozen program, and refuse any that would impose the GPL."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path, PurePath

from contents import Entry, is_system_library

HERE = Path(__file__).resolve().parent
_LICENCE_FILE = re.compile(r"\.dist-info/(?:licenses/|.*(?:licen[cs]e|copying|notice))", re.IGNORECASE)
_COPYLEFT_LIBRARY = re.compile(r"readline|gdbm|libdb-\d|VirtualKeyboard|WaylandCompositor|Qt6?(?:Charts|Quick3D)", re.I)
_GPL = re.compile(r"(?<!L)GPL|(?<!Lesser )(?<!Library )General Public")
_OTHER_TERMS = re.compile(r"LGPL|Lesser|BSD|MIT|Apache|Public Domain|exception", re.IGNORECASE)
_QT = (
    "Qt and Qt for Python are used under the GNU LGPL, version 3. They are separate shared libraries in this "
    "program's folder, which you may replace. Their source is at https://download.qt.io/official_releases/, and the "
    "notices of the code that Qt includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html. The GNU GPL, to "
    "which the LGPL refers, is printed in this file under docutils.\n\n"
)


def third_party_licences(modules: Iterable[str], binaries: list[Entry]) -> str:
    """Return one text with the licences of these modules' distributions and of these libraries."""
    if found := [entry[0] for entry in binaries if _COPYLEFT_LIBRARY.search(entry[0])]:
        sys.exit(f"These are under the GPL or AGPL and must stay out of the bundle: {', '.join(found)}")
    owners = metadata.packages_distributions()
    packages = {name.partition(".")[0] for name in modules} | {PurePath(entry[0]).parts[0] for entry in binaries}
    names = {name for package in packages - {"stylo_desktop"} for name in owners.get(package, ())}
    sections = {f"Python {sys.version.split()[0]}": _python_licence()}
    for name in sorted(names, key=str.lower):
        distribution = metadata.distribution(name)
        sections[f"{distribution.name} {distribution.version}"] = licence_of(distribution)
    for entry in filter(is_system_library, binaries):
        sections[entry[0]] = _debian_copyright(Path(entry[1]))
    return "\n\n".join(f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}" for title, text in sections.items()) + "\n"


def licence_of(distribution: metadata.Distribution) -> str:
    fields = distribution.metadata
    classifiers = [text for text in fields.get_all("Classifier", []) if text.startswith("License")]
    stated = [*fields.get_all("License-Expression", []), *fields.get_all("License", []), *classifiers]
    terms = "; ".join(text.strip().partition("\n")[0].rpartition(" :: ")[2] for text in stated)
    if _GPL.search(terms) and not _OTHER_TERMS.search(terms):
        sys.exit(f"{distribution.name} is under the GPL ({terms}) and must stay out of the bundle.")
    files = [file for file in distribution.files or [] if _LICENCE_FILE.search(file.as_posix())]
    texts = dict.fromkeys(Path(file.locate()).read_text(encoding="utf-8", errors="replace") for file in files)
    if distribution.name.lower().startswith("pyside6"):
        texts[_QT + (HERE / "licences" / "LGPL-3.0.txt").read_text(encoding="utf-8")] = None
    return "\n\n".join([terms, *texts])


def _python_licence() -> str:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    found = next((path for path in places if path.exists()), None)
    return found.read_text(encoding="utf-8") if found else "See https://docs.python.org/3/license.html"


def _debian_copyright(library: Path) -> str:
    owner = subprocess.check_output(["dpkg-query", "--search", f"*/{library.resolve().name}"], text=True)
    return Path("/usr/share/doc", owner.partition(":")[0], "copyright").read_text(encoding="utf-8")
