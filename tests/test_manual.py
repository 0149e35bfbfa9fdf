"""The manual's links and source paths lead somewhere, and the README lists every page."""

import re

from tests.manual import DOCS

ROOT = DOCS.parent
README = ROOT / "README.md"
PAGES = sorted(DOCS.glob("*.md"))
SOURCE_PATH = r"`((?:service|workers|projections|events|games|tests)/[a-z_/.-]*)`"


def prose(page):
    """Returns a page's text without its code blocks."""
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def anchors(page):
    """Returns the anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:)(.*?)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def test_every_link_leads_to_a_file_and_a_heading():
    assert [(page.name, link) for page in [README, *PAGES] for link in broken_links(page)] == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# It's `here`\n[a](#its-here) [b](#gone) [c](gone.md) [d](page.md)")
    assert list(broken_links(page)) == ["#gone", "gone.md"]


def test_every_source_path_exists():
    named = [(page.name, path) for page in PAGES for path in re.findall(SOURCE_PATH, prose(page))]
    assert named
    assert [(name, path) for name, path in named if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in prose(README)] == []
