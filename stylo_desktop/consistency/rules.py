"""The rules, the most useful first. Style sheets and reviews refer to their names and their ways."""

from typing import NamedTuple


class Rule(NamedTuple):
    title: str
    ways: tuple[str, ...] = ()  # where the whole document makes one choice
    lists_words: bool = False  # a style sheet keeps its choices word by word
    by_default: bool = True


RULES = {
    "term": Rule("House terms"),
    "name": Rule("Names", lists_words=True),
    "spelling": Rule("Spelling", lists_words=True),
    "national-spelling": Rule("National spelling", ("British", "American")),
    "ise-ize": Rule("Endings", ("-ise", "-ize")),
    "compound": Rule("Hyphenation", lists_words=True),
    "cross-reference": Rule("Missing figures and tables"),
    "numbering": Rule("Figure and table numbers"),
    "unclosed": Rule("Brackets and quotation marks left open"),
    "abbreviation-form": Rule("Abbreviations", lists_words=True),
    "defined-differently": Rule("Defined in two ways"),
    "defined-twice": Rule("Defined more than once"),
    "used-before-defined": Rule("Used before it is defined"),
    "capitals": Rule("Capitals", lists_words=True),
    "heading-case": Rule("Capitals in headings"),
    "per-cent": Rule("Percentages", ("5%", "5 %", "5 per cent", "5 percent")),
    "dates": Rule("Dates", ("3 May 2020", "May 3, 2020", "3rd May 2020", "May 3rd, 2020")),
    "times": Rule("Times", ("3pm", "3 pm", "3 p.m.", "3p.m.", "3 PM", "3PM", "3 P.M.", "3P.M.")),
    "thousands": Rule("Thousands", ("10,000", "10000", "10 000")),
    "ranges": Rule("Ranges", ("10–20", "10-20")),
    "units": Rule("Units", ("5 km", "5km")),
    "small-numbers": Rule("Numbers under ten", ("in words", "in digits")),
    "large-numbers": Rule("Numbers over ten", ("in digits", "in words")),
    "latin-points": Rule("Points in e.g. and i.e.", ("e.g.", "eg", "e.g", "eg.")),
    "latin-comma": Rule("Comma after e.g. and i.e.", ("e.g.", "e.g.,")),
    "dashes": Rule("Dashes", ("a – b", "a—b", "a — b", "a - b", "a -- b", "a--b")),
    "quotation-marks": Rule("Quotation marks", ("double", "single")),
    "quote-shape": Rule("Shape of quotation marks and apostrophes", ("curly", "straight")),
    "serial-comma": Rule("Serial comma", ("a, b and c", "a, b, and c")),
    "prefix": Rule("Prefixes"),
    "list-capitals": Rule("Capitals in a list"),
    "list-endings": Rule("End marks in a list"),
    "spaces": Rule("Spaces"),
    "sentence-spacing": Rule("Spaces between sentences", ("one", "two")),
    "font": Rule("Body text in a stray font"),
    "never-used": Rule("Defined and never used", by_default=False),
    "never-defined": Rule("Never defined", by_default=False),
}
