"""What LaTeX's common commands and environments do to the text."""

from stylo_desktop.core.document import Kind


def _names(text: str) -> list[str]:
    return text.split()


HEADINGS = {"title": 1, "part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 5}
HEADINGS |= {"subparagraph": 6}
ASIDES = dict.fromkeys(_names("footnote footnotetext endnote thanks marginpar sidenote"), Kind.NOTE)
ASIDES |= {"caption": Kind.CAPTION, "epigraph": Kind.QUOTATION}
INCLUDES = _names("input include subfile import subimport")
DEFINITIONS = _names("newcommand renewcommand providecommand DeclareRobustCommand def gdef")

# How many leading arguments are not text. Later ones, such as a link's words, are read as usual.
UNREAD_ARGUMENTS = (
    dict.fromkeys(
        _names(
            """label index indexdef glossary vspace hspace includegraphics bibliography bibliographystyle usepackage
            documentclass pagestyle thispagestyle pagenumbering color textcolor colorbox href hyperlink hypertarget
            todo comment phantom hphantom vphantom markright author date affiliation address email institute keywords
            cline cmidrule selectlanguage foreignlanguage parbox raisebox scalebox rotatebox stepcounter deleted
            refstepcounter enlargethispage hyphenation graphicspath lstset lstinputlisting captionsetup linespread
            setstretch sout"""
        ),
        1,
    )
    | dict.fromkeys(
        _names(
            """indexsee setlength addtolength setcounter addtocounter markboth multicolumn multirow resizebox rule
            addtocontents fontsize newtheorem DeclareMathOperator"""
        ),
        2,
    )
    | dict.fromkeys(_names("addcontentsline newenvironment renewenvironment definecolor"), 3)
)
LAYOUT = frozenset(
    _names(
        """noindent indent centering raggedright raggedleft maketitle tableofcontents listoffigures listoftables
        appendix newpage clearpage cleardoublepage pagebreak nopagebreak nolinebreak smallskip medskip bigskip hfill
        vfill hline toprule midrule bottomrule tiny scriptsize footnotesize small normalsize large Large LARGE huge
        Huge bf it em rm sf tt sc sl bfseries itshape rmfamily sffamily ttfamily scshape upshape normalfont protect
        relax xspace sloppy allowbreak footnotemark frontmatter mainmatter backmatter printbibliography printindex
        phantomsection selectfont unskip ignorespaces leavevmode nobreak qed qedhere fi else makeatletter makeatother"""
    )
)
WORDS = {"ldots": "…", "dots": "…", "textellipsis": "…", "textemdash": "—", "textendash": "–", "S": "§", "P": "¶"}
WORDS |= {"pounds": "£", "euro": "€", "copyright": "©", "textregistered": "®", "texttrademark": "™", "textdegree": "°"}
WORDS |= {"ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "o": "ø", "O": "Ø", "aa": "å", "AA": "Å", "l": "ł", "i": "i"}
WORDS |= {"ie": "i.e.", "eg": "e.g.", "etal": "et al.", "etc": "etc.", "textbackslash": "\\", "slash": "/"}
WORDS |= {"textquotesingle": "'", "textquotedbl": '"', "textasciitilde": "~", "textless": "<", "textgreater": ">"}
WORDS |= dict.fromkeys(_names("quad qquad newline linebreak newblock space enspace thinspace and"), " ")
ACCENTS = dict(
    zip("`'^~=u.\"rHvck", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)

MATHS = frozenset(_names("equation align alignat flalign eqnarray gather multline displaymath math narrowmultline"))
UNSEEN = frozenset(_names("comment tikzpicture picture pspicture filecontents"))
VERBATIM = frozenset(_names("verbatim Verbatim lstlisting minted alltt algorithmic code"))
ENVIRONMENTS = (
    dict.fromkeys(_names("itemize enumerate description compactitem compactenum list"), Kind.LIST_ITEM)
    | dict.fromkeys(_names("tabular tabularx tabulary longtable"), Kind.TABLE)
    | dict.fromkeys(_names("quote quotation displayquote verse"), Kind.QUOTATION)
    | {"thebibliography": Kind.REFERENCE, "theindex": Kind.CONTENTS}
)
FLOATS = frozenset(_names("figure table wrapfigure sidewaystable algorithm"))
