"""Put a PDF's lines in reading order, and mark those that are not part of the running text."""

import re
from collections import Counter, defaultdict
from itertools import accumulate, groupby, pairwise

from stylo_desktop.core.document import Kind
from stylo_desktop.formats.pdf_lines import Line

_PAGE_NUMBER = re.compile(r"(?:page )?\W{0,2}(?:#|[ivx]{1,6})(?: ?(?:of|/) ?#)?\W{0,2}")
_NOTE_MARK = re.compile(r"\d{1,3}(?![\d.)])|[*∗†‡§]")
_NUMBER = re.compile(r"[-–+(£$€]?[\d.,]*\d[%)]?|[-–]")
_MIN_COLUMN = 110  # points


def body_size(lines: list[Line]) -> float:
    """Return the size of the running text: the largest in which a good share of the letters is set."""
    letters: Counter[float] = Counter()
    for line in lines:
        letters[round(line.size, 1)] += len(line.text)
    most = max(letters.values())
    return max(size for size, count in letters.items() if count >= 0.6 * most)


def arrange(pages: list[list[Line]]) -> list[Line]:
    """Return every line in reading order, with its column's edges and, where it shows, its kind."""
    body = body_size([line for page in pages for line in page])
    for page in pages:
        _mark_line_numbers(page)
    _mark_running_heads(pages, body)
    columns = []
    for number, page in enumerate(pages):
        for line in page:
            line.page = number
        text = _join_table_rows([line for line in page if line.kind is not Kind.FURNITURE])
        _mark_notes(text, body)
        columns += _columns(text, 0)
    _measure(columns)
    furniture = [line for page in pages for line in page if line.kind is Kind.FURNITURE]
    return [line for column in columns for line in _join_pieces(column)] + furniture


def _mark_running_heads(pages: list[list[Line]], body: float) -> None:
    """Mark what recurs at one height in the outer rows of pages, and what shares a row with a page number."""
    rows_by_text: dict[tuple[str, int], list[list[Line]]] = defaultdict(list)
    for page in pages:
        upright = sorted((line for line in page if line.kind is not Kind.FURNITURE), key=lambda line: line.baseline)
        rows = [list(row) for _, row in groupby(upright, lambda line: round(line.baseline))]
        steps = sorted(two[0].baseline - one[0].baseline for one, two in pairwise(rows))
        leading = min(steps[len(steps) // 2], 2.6 * body) if len(steps) > 3 else 0  # a manuscript's is wide
        for index in {*range(len(rows))[:3], *range(len(rows))[-3:]}:
            row = rows[index]
            apart = min(
                (
                    abs(rows[other][0].baseline - row[0].baseline)
                    for other in (index - 1, index + 1)
                    if 0 <= other < len(rows)
                ),
                default=99,
            )
            outermost = index in (0, len(rows) - 1) and apart > max(1.6 * body, 1.1 * leading)
            for line in row:
                text = re.sub(r"\d+", "#", line.text.lower())
                if outermost and _PAGE_NUMBER.fullmatch(text) and line.size < 1.3 * body:
                    for neighbour in row:
                        neighbour.kind = Kind.FURNITURE
                if line.size < 1.3 * body:
                    rows_by_text[text, round(line.baseline / 4)].append([line, *row] if outermost else [line])
    heights = Counter(round(line.baseline / 4) for page in pages for line in page)
    for (_, height), found in rows_by_text.items():
        # Running text may repeat by chance, but then other lines stand at that height on most pages.
        recurring = len(found) >= max(2, 0.4 * len(pages)) or (len(found) >= 3 and all(len(row) > 1 for row in found))
        if (
            recurring
            and (heights[height] <= 4 * len(pages))
            and (len(found) > 2 or len(found[0]) > 1 or len(pages) < 4)
        ):
            for row in found:
                for line in row:
                    line.kind = Kind.FURNITURE


def _mark_line_numbers(page: list[Line]) -> None:
    numbers = [line for line in page if line.text.isdecimal() and len(line.text) < 6]
    words = [line for line in page if len(line.text) > 30]
    if len(numbers) >= 4 and words:
        left, right = min(line.left for line in words), max(line.right for line in words)
        outside = [line for line in numbers if line.right < left or line.left > right]
        if len(outside) >= max(4, len(words) / 6) and all(
            int(two.text) > int(one.text) for one, two in pairwise(outside)
        ):
            dropped = set(map(id, outside))
            page[:] = [line for line in page if id(line) not in dropped]


def _mark_notes(page: list[Line], body: float) -> None:
    """Mark the small type at the foot of a column, from the first note's mark on."""
    large = [line for line in page if line.size > 0.95 * body and len(line.text) > 3]
    starts: list[Line] = []
    for line in sorted(page, key=lambda line: line.baseline)[-120:]:
        if (
            line.size <= 0.95 * body
            and large
            and not any(other.baseline > line.baseline and _overlap(line, other) for other in large)
        ):
            beside = [
                other
                for other in page
                if abs(other.baseline - line.baseline) < line.size / 2 and 0 < other.left - line.right < 4 * body
            ]
            worded = (
                line.text.count(" ") > line.text[0].isdigit()
                or "/" in line.text
                or (len(beside) == 1 and len(beside[0].text) > 20)
            )
            if (
                _NOTE_MARK.match(line.text)
                and worded
                and any(map(str.isalpha, line.text + "".join(other.text for other in beside)))
            ):
                starts += [line, *beside]
            if any(_overlap(line, start) and line.baseline >= start.baseline for start in starts):
                line.kind = Kind.NOTE


def _overlap(one: Line, two: Line) -> bool:
    return one.left < two.right and two.left < one.right


def _columns(lines: list[Line], depth: int) -> list[list[Line]]:
    """Part lines at a gutter. Those that cross it divide the page into bands, each read left side first."""
    gutter = _gutter(lines) if depth < 3 else None
    if gutter is None:
        return [_downwards(lines)] if lines else []
    drawn = {id(line): index for index, line in enumerate(lines)}
    columns = []
    spans = {round(line.baseline) for line in lines if line.left < gutter < line.right}
    for crossing, group in groupby(
        sorted(lines, key=lambda line: line.baseline), lambda line: round(line.baseline) in spans
    ):
        band = sorted(group, key=lambda line: drawn[id(line)])
        if crossing:
            columns.append(_downwards(band))
            continue
        left, right = [line for line in band if line.left < gutter], [line for line in band if line.left >= gutter]
        if columns and left and (last := columns[-1][-1]).left < gutter < last.right:
            first = min(left, key=lambda line: line.baseline)
            level = any(line.baseline < first.baseline + first.size for line in right)
            if first.baseline - last.baseline < 1.5 * first.size and not level:  # a wide paragraph's short last line
                columns[-1].append(first)
                left = [line for line in left if line is not first]
        columns += _columns(left, depth + 1) + _columns(right, depth + 1)
    return columns


def _gutter(lines: list[Line]) -> float | None:
    """Return a place that few lines cross, with several lines of text on both sides of it."""
    wide = [line for line in lines if line.right - line.left > _MIN_COLUMN]
    ends = sorted([(line.left, 1) for line in wide] + [(line.right, -1) for line in wide])
    best, place = 0.0, None
    closed = 0
    for (here, following), crossing in zip(pairwise(ends), accumulate(step for _, step in ends), strict=False):
        closed += here[1] < 0
        sides = min(closed, len(wide) - closed - crossing)
        if following[0] - here[0] > 5 and sides >= 3 and sides / (crossing + 1) > max(best, 0.15):
            best, place = sides / (crossing + 1), following[0] - min(12, (following[0] - here[0]) / 2)
    return place


def _downwards(lines: list[Line]) -> list[Line]:
    """Sort from the top, but keep together what is drawn together, such as the lines of a table's cell."""
    runs = [[lines[0]]]
    for last, line in pairwise(lines):
        if not -last.size / 2 < line.baseline - last.baseline < 2.5 * last.size:
            runs.append([])
        runs[-1].append(line)
    return [line for run in sorted(runs, key=lambda run: round(run[0].baseline)) for line in run]


def _measure(columns: list[list[Line]]) -> None:
    """Give each line its column's edges, ignoring the odd line that sticks out."""
    for number, column in enumerate(columns):
        lefts = Counter(round(line.left) for line in column)
        margin = min(left for left, count in lefts.items() if count >= max(lefts.values()) / 4)
        edge = sorted(line.right for line in column)[-1 - len(column) // 20]
        for line in column:
            line.column, line.margin, line.edge = number, margin, edge


def _rows(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in lines:
        last = rows[-1][-1] if rows else None
        if last and abs(line.baseline - last.baseline) < line.size / 2 and line.left > last.left:
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _merge(row: list[Line]) -> Line:
    row[0].text = " ".join(line.text for line in row)
    row[0].right = row[-1].right
    row[0].bold &= row[-1].bold
    return row[0]


def _as_table_row(row: list[Line]) -> list[Line]:
    """Merge a row's cells, but for a last one of running text, which may go on below."""
    text = row[-1:] if len(row) > 1 and sum(word.islower() for word in row[-1].text.split()) > 3 else []
    cells = _merge(row[: len(row) - len(text)])
    cells.kind = Kind.TABLE
    return [cells, *text]


def _join_table_rows(page: list[Line]) -> list[Line]:
    """Make one line of each row of short cells or of numbers, so that no gutter is found inside a table."""
    lines = []
    for row in _rows(page):
        words = [word for line in row for word in line.text.split()]
        numeric = len(words) > 3 and sum(bool(_NUMBER.fullmatch(word)) for word in words) > 0.6 * len(words)
        if numeric or (len(row) > 2 and sum(line.right - line.left > _MIN_COLUMN for line in row) < 2):
            row = _as_table_row(row)
        lines += row
    return lines


def _join_pieces(column: list[Line]) -> list[Line]:
    """Rejoin the pieces of each row: a label and its text, a stretched line, or the cells of a table."""
    lines = []
    for row in _rows(column):
        first, *rest = row
        if len(rest) == 1 and len(first.text) < 8 and not (first.text[:2].isalpha() and len(first.text) > 1):
            first.indent, first.bold = rest[0].left, rest[0].bold
            first.size, first.baseline = rest[0].size, rest[0].baseline
        elif rest and first.kind is not Kind.NOTE:
            stretched = len(rest) == 1 and " " not in first.text + rest[0].text
            if first.kind is Kind.TABLE or (rest[0].left - first.right > 3 * first.size and not stretched):
                lines += _as_table_row(row)
                continue
        lines.append(_merge(row))
    return lines
