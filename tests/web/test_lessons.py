"""The bundled rules and lessons."""

import re

import pytest

from support import SMALL_SITE, build_site, write_file

TECHNIQUE_PAGES = ["only-fit", "shared-cells", "sole-reach", "squeeze", "what-if"]


def build_with_lessons(site_directory, value, status=0):
    write_file(site_directory / "content/site.toml", f"lessons = {value}{SMALL_SITE}")
    return build_site(site_directory, status=status).stderr


def list_course(output):
    """Follow each lesson's link to the next one."""
    names = ["index"]
    while match := re.search(
        r'href="([\w-]+)\.html">Go on', (output / f"learn/{names[-1]}.html").read_text()
    ):
        names.append(match[1])
    return names


def test_site_has_no_lessons_unless_requested(site_directory):
    build_site(site_directory)
    assert [*site_directory.glob("output/learn"), *site_directory.glob("output/rules.html")] == []


def test_lessons_form_one_course_and_practice_links_back(site_directory):
    build_with_lessons(site_directory, "true")
    assert list_course(site_directory / "output") == ["index", *TECHNIQUE_PAGES, "onward"]
    page = (site_directory / "output/puzzles/practice/4.html").read_text()
    assert 'learn/squeeze.html">Back to the lesson: Squeeze<' in page
    assert 'learn/what-if.html">Next: What if<' in page


def test_owner_can_omit_and_replace_lessons(site_directory):
    write_file(site_directory / "content/pages/learn/squeeze.md", "My own words")
    build_with_lessons(site_directory, ["index", "only-fit", "squeeze"])
    assert list_course(site_directory / "output") == ["index", "only-fit", "squeeze"]
    assert len(list(site_directory.glob("output/learn/*"))) == 3
    assert "My own words" in (site_directory / "output/learn/squeeze.html").read_text()


@pytest.mark.parametrize("name", ["rules", "onward", "what-if"])
def test_single_lesson_has_no_broken_link(site_directory, name):
    assert "Built 20 puzzles" in build_with_lessons(site_directory, [name])


def test_unknown_lesson_is_rejected(site_directory):
    assert "lessons[1]: must be one of rules" in build_with_lessons(site_directory, ["x"], status=2)
