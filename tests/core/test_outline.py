from pathlib import Path

from stylo_desktop.core.document import Document, Kind, Paragraph, Part


def document(*plan, starts=()):
    """A number is a heading of that level, and 0 is prose."""
    paragraphs = tuple(Paragraph("Title", Kind.HEADING, "heading", n) if n else Paragraph("Some prose.") for n in plan)
    return Document("d", paragraphs, tuple(Part(Path(f"{start}.md"), start) for start in starts))


def test_a_boundary_has_the_level_of_its_highest_heading():
    book = document(1, 0, 0, 3, 0, 1, 2, 0, 3, 0, 2)
    assert book.levels == (0, 3, 1, 3)
    assert [book.rows_under(section) for section in (0, 1, 2)] == [range(3), range(2, 3), range(3, 5)]


def test_the_start_of_a_file_outranks_every_heading():
    chapters = document(0, 1, 0, 0, 2, 0, starts=(0, 3))
    assert chapters.levels == (2, 1, 3)
    assert chapters.rows_under(0) == range(2)
