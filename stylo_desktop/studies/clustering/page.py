"""A comparison as a web page."""

from stylo_desktop.report.markup import page, tag
from stylo_desktop.studies.clustering.comparison import CAVEAT, Comparison, group_label
from stylo_desktop.studies.clustering.picture import groups_chart


def comparison_page(comparison: Comparison) -> str:
    texts, notes = comparison.texts, (CAVEAT, comparison.warning, str(comparison.accuracy or ""))
    body = [tag("h1", comparison.headline), *(tag("p", note) for note in notes if note)]
    body.append(groups_chart(comparison.headline, comparison.points, comparison.groups.tolist(), texts.names).element())
    for number, members in enumerate(comparison.members):
        body += [tag("h2", group_label(number)), tag("ul", *(tag("li", each) for each in comparison.traits[number]))]
        body += [
            tag("p", tag("b", texts.names[text]), f", {texts.words[text]:,} words. {comparison.portrait(text)}")
            for text in members
        ]
    return page("Documents compared", body)
