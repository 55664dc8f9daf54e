"""Penn tags in an editor's words."""

TAG_NAMES = {
    "CC": "and/or/but",
    "CD": "number",
    "DT": "determiner",
    "EX": "existential “there”",
    "FW": "foreign word",
    "IN": "preposition",
    "JJ": "adjective",
    "JJR": "comparative",
    "JJS": "superlative",
    "LS": "list marker",
    "MD": "modal verb",
    "NN": "noun",
    "NNP": "name",
    "NNPS": "plural name",
    "NNS": "plural noun",
    "PDT": "all/both/such",
    "POS": "possessive ’s",
    "PRP": "pronoun",
    "PRP$": "possessive pronoun",
    "RB": "adverb",
    "RBR": "comparative adverb",
    "RBS": "superlative adverb",
    "RP": "verb particle",
    "SYM": "symbol",
    "TO": "infinitive “to”",
    "UH": "interjection",
    "VB": "plain verb",
    "VBD": "past verb",
    "VBG": "-ing verb",
    "VBN": "past participle",
    "VBP": "present verb",
    "VBZ": "present verb in -s",
    "WDT": "which/that",
    "WP": "who/what",
    "WP$": "whose",
    "WRB": "how/when/where",
    "ADD": "web address",
    "AFX": "prefix",
    "GW": "word fragment",
    "HYPH": "hyphen",
    "NFP": "other mark",
    "XX": "unknown",
    "$": "currency sign",
    "''": "closing quote",
    "``": "opening quote",
    ",": "comma",
    ".": "full stop",
    ":": "colon or dash",
    "-LRB-": "opening bracket",
    "-RRB-": "closing bracket",
}


def describe_tags(name: str) -> str:
    """ "DT JJ" reads "determiner + adjective"."""
    return " + ".join(TAG_NAMES[tag] for tag in name.split(" "))


def describe_frame(name: str) -> str:
    """ "of <JJ>" reads "of [adjective]"."""
    return " ".join(
        f"[{TAG_NAMES[part[1:-1]]}]" if part[1:-1] in TAG_NAMES and part[0] == "<" else part for part in name.split(" ")
    )
