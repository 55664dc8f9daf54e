"""What LaTeX's common commands and environments do to the text."""

from stylo_desktop.core.document import Kind


def _names(text: str) -> list[str]:
    return text.split()


HEADINGS = {"title": 1, "part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 5}
HEADINGS |= {"subparagraph": 6}
ASIDES = dict.fromkeys(_names("footnote footnotetext endnote thanks marginpar sidenote"), Kind.NOTE)
ASIDES |= {"caption": Kind.CAPTION, "epigraph": Kind.QUOTATION}
INCLUDES = _names("input include subfile import subimport")
DEFINITIONS = _names("newcommand renewcommand providecommand DeclareRobustCommand def gdef edef xdef")
TERM_DEFINITIONS = {
    "newacronym": 2,
    "newabbreviation": 2,
    "newglossaryentry": 1,
    "DeclareAcronym": 1,
    "acro": 1,
}  # arguments after the key
TERM_DEFINITIONS |= {"acrodef": 1}
CONDITIONALS = _names(
    "if ifx ifnum ifdim ifodd ifcase ifcat ifdefined ifcsname ifmmode ifhmode ifvmode ifpdf ifxetex ifluatex"
)
FIRST_IS_TEXT = _names("texorpdfstring replaced pdftooltip")
QUANTITIES = {
    "SI": (1, True),
    "qty": (1, True),
    "SIrange": (2, True),
    "qtyrange": (2, True),
    "num": (1, False),
}  # numbers, and a unit
QUANTITIES |= {"numrange": (2, False), "si": (0, True), "unit": (0, True), "ang": (1, False), "SIlist": (1, True)}
UNITS = dict(
    pair.split("=")
    for pair in _names(
        """metre=m meter=m gram=g kilogram=kg second=s minute=min hour=h litre=l liter=l kelvin=K celsius=°C degree=°
    degreeCelsius=°C percent=\\% hertz=Hz watt=W volt=V ampere=A joule=J newton=N pascal=Pa mole=mol byte=B per=/
    nano=n micro=µ milli=m centi=c kilo=k mega=M giga=G squared=² cubed=³ electronvolt=eV tesla=T ohm=Ω"""
    )
)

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
    | dict.fromkeys(_names("addcontentsline definecolor NewDocumentCommand RenewDocumentCommand"), 3)
    | dict.fromkeys(_names("NewDocumentEnvironment"), 4)
    | dict.fromkeys(_names("ifthenelse iftoggle"), 1)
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

MATHS = frozenset(
    _names("""equation align alignat flalign eqnarray gather multline displaymath math narrowmultline subequations
    IEEEeqnarray dmath dgroup empheq mathpar xalignat tikzcd numcases""")
)
UNSEEN = frozenset(_names("comment tikzpicture picture pspicture filecontents"))
VERBATIM = frozenset(_names("verbatim Verbatim lstlisting minted alltt algorithmic code"))
ENVIRONMENTS = (
    dict.fromkeys(_names("itemize enumerate description compactitem compactenum list"), Kind.LIST_ITEM)
    | dict.fromkeys(_names("tabular tabularx tabulary longtable"), Kind.TABLE)
    | dict.fromkeys(_names("quote quotation displayquote verse"), Kind.QUOTATION)
    | {"thebibliography": Kind.REFERENCE, "theindex": Kind.CONTENTS}
)
FLOATS = frozenset(_names("figure table wrapfigure sidewaystable algorithm"))
ENVIRONMENT_ARGUMENTS = dict.fromkeys(_names("tabular longtable thebibliography minipage multicols spacing"), 1)
ENVIRONMENT_ARGUMENTS |= dict.fromkeys(_names("tabularx tabulary list adjustwidth"), 2)
KNOWN_ENVIRONMENTS = {*MATHS, *UNSEEN, *VERBATIM, *ENVIRONMENTS, *FLOATS, *ENVIRONMENT_ARGUMENTS}
KNOWN_ENVIRONMENTS |= set(_names("document abstract center flushleft flushright small proof theorem lemma"))
KNOWN_COMMANDS = {*HEADINGS, *ASIDES, *UNREAD_ARGUMENTS, *LAYOUT, *INCLUDES, *QUANTITIES} - {"todo", "comment"}
KNOWN_COMMANDS |= set(_names("begin end item par ref eqref url abstract emph"))
