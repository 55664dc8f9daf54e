"""The parts of a Word file, in either flavour of OOXML and under any password."""

import io
import posixpath
import zipfile
from dataclasses import replace
from urllib.parse import unquote

from stylo_desktop.core.errors import ReadError
from stylo_desktop.formats.archive import Archive, Element
from stylo_desktop.formats.source import Source

OLE_MAGIC = b"\xd0\xcf\x11\xe0"
_SHA1_BITS = 160
_REMEDY = "which cannot be read here. Open it in Word and save it again."
_SMALLEST_STREAM = 4096  # bytes; msoffcrypto writes a corrupt container round a smaller package


class WordPackage:
    """`w` is the namespace prefix of the file's tags, which differs between Transitional and Strict."""

    def __init__(self, source: Source) -> None:
        self.encrypted = source.data.startswith(OLE_MAGIC)
        source.protected = self.encrypted
        self.archive = Archive(replace(source, data=decrypt(source)) if self.encrypted else source)
        self.targets: dict[str, str] = {}  # the main part's, by id
        main = self._relationships("").get("officeDocument")
        if not main:
            raise source.damaged()
        self.main = main[0]
        self.document = self.archive.xml(self.main)
        if not self.document.tag.endswith("}document"):
            raise source.error("is a spreadsheet or a presentation, not a Word document. Export its text as .docx.")
        self.w = self.document.tag.removesuffix("document")
        self.related = self._relationships(self.main)

    def parts(self, role: str) -> list[Element]:
        """Return the parts that serve the main one as "styles", "footnotes", "header" and so on."""
        return [self.archive.xml(name) for name in self.related.get(role, ())]

    def _relationships(self, part: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        if relationships_name(part) in self.archive:
            for link in self.archive.xml(relationships_name(part)):
                target = posixpath.join("/", posixpath.dirname(part), unquote(link.get("Target") or ""))
                name = posixpath.normpath(target).lstrip("/")
                if link.get("TargetMode") != "External" and name in self.archive:
                    self.targets |= {link.get("Id") or "": name} if part else {}
                    found.setdefault((link.get("Type") or "").rpartition("/")[2], []).append(name)
        return found


def relationships_name(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", name + ".rels")


def decrypt(source: Source) -> bytes:
    from msoffcrypto.exceptions import InvalidKeyError
    from msoffcrypto.format.ooxml import OOXMLFile

    if not source.password:
        raise source.locked()
    plain = io.BytesIO()
    try:
        file = OOXMLFile(io.BytesIO(source.data))
        # The library's check of a password fails wherever the hash is SHA-1; a wrong one then shows in decrypting.
        uses_sha1 = file.type == "agile" and file.info["passwordHashAlgorithm"] == "SHA1"
        if uses_sha1 and file.info["passwordKeyBits"] > _SHA1_BITS:
            raise source.error(f"is encrypted by AES-{file.info['passwordKeyBits']} with SHA-1, {_REMEDY}")
        file.load_key(password=source.password, verify_password=not uses_sha1)
        file.decrypt(plain)
    except ReadError:
        raise
    except InvalidKeyError as error:
        raise source.locked() from error
    except Exception as error:  # the library reports a damaged container in many ways
        raise source.error(f"is damaged, or encrypted in a way {_REMEDY}") from error
    return plain.getvalue()


def encrypt(data: bytes, password: str) -> bytes:
    from msoffcrypto.format.ooxml import OOXMLFile

    plain, encrypted = io.BytesIO(data), io.BytesIO()
    if len(data) < _SMALLEST_STREAM:
        with zipfile.ZipFile(plain, "a") as archive:
            archive.comment += b" " * _SMALLEST_STREAM
    OOXMLFile(plain).encrypt(password, encrypted)
    return encrypted.getvalue()
