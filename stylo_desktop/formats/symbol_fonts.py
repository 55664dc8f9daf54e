"""What the characters of symbol fonts look like, as Unicode."""

_SYMBOL_LOW = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
_SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
_PICTURE = "•"  # nearly always a bullet
_TABLES = {
    "symbol": dict(enumerate(_SYMBOL_LOW, 0x20)) | dict(enumerate(_SYMBOL_HIGH, 0xA0)),
    "wp typographicsymbols": dict(zip(b"=>@ABC&'", "’‘”“–—¶§", strict=True)),
    "wingdings": dict(zip(b" JL\xdf\xe0\xe7\xe8\xfb\xfc\xfe", " ☺☹←→←→✗✓☑", strict=True)),
    **{name: {0x20: " "} for name in ("wingdings 2", "wingdings 3", "webdings")},
}


def is_symbol_font(font: str) -> bool:
    return font.lower() in _TABLES


def in_unicode(text: str, font: str) -> str:
    """One character for each. Word stores them as they are, or moved up to U+F000."""
    if (table := _TABLES.get(font.lower())) is None:
        return text
    codes = (ord(each) - 0xF000 * (0xF000 <= ord(each) <= 0xF0FF) for each in text)
    return "".join(table.get(code, _PICTURE if 0x20 < code < 0x100 else chr(code)) for code in codes)
