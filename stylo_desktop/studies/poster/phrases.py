"""Phrase rules from a chunk grammar over the tags: syntax that needs no outside parser."""

from collections import Counter

from nltk import RegexpParser, Tree

from stylo_desktop.core.tokens import TAGS, Tokens

_GRAMMAR = r"""
NP: {<PDT>?<DT|PRP\$|WP\$>?<CD>*(<RB.?>?<JJ.?>)*<NN.*>+}
    {<PRP|EX|WP|WDT|CD>}
NP: {<NP><POS><NP>}
VG: {<MD|TO>?(<RB.?>*<VB.?>)+<RP>?}
ADJP: {<RB.?>*<JJ.?>+}
PP: {<IN|TO><NP>}
VP: {<VG><NP|ADJP|PP|RB.?>*}
CLAUSE: {<IN|WRB>?<NP><PP>*<VP>}
"""


def count_phrases(tokens: Tokens) -> Counter[str]:
    """Count each rule used, such as "NP → DT JJ NN"."""
    parser, tags = RegexpParser(_GRAMMAR), [TAGS[tag] for tag in tokens.tags]
    rules: Counter[str] = Counter()
    for start, stop in zip(tokens.sentence_offsets[:-1], tokens.sentence_offsets[1:], strict=True):
        for phrase in list(parser.parse([("", tag) for tag in tags[start:stop]]).subtrees())[1:]:
            parts = (part.label() if isinstance(part, Tree) else part[1] for part in phrase)
            rules[f"{phrase.label()} → {' '.join(parts)}"] += 1
    return rules
