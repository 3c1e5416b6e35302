"""A lockfile that git has left with a merge conflict."""

import subprocess

import pytest

from support import SMALL_SITE, build_site, read_tree, replace_in_file, write_file

EXTRA_COLLECTION = '[[collections]]\nslug = "extra"\nsize = "5x6"\ncount = 2\n'


def merge_configs(site_directory, first_config, second_config, *git_options):
    """Build two branches of the site, merge their lockfiles with git, and return both of them."""
    build_site(site_directory)
    lockfile_path = site_directory / "puzzles.lock"
    base_path = write_file(site_directory.parent / "base.lock", lockfile_path.read_text())
    branch_paths = []
    for name, config in [("first", first_config), ("second", second_config)]:
        branch = site_directory.parent / name
        write_file(branch / "content/site.toml", config)
        branch_paths.append(write_file(branch / "puzzles.lock", base_path.read_text()))
        build_site(branch)
    command = ["git", "merge-file", "-p", *git_options, branch_paths[0], base_path, branch_paths[1]]
    write_file(lockfile_path, subprocess.run(command, capture_output=True).stdout)
    assert "<<<<<<<" in lockfile_path.read_text()
    return [set(path.read_text().splitlines()) for path in branch_paths]


@pytest.mark.parametrize("git_options", [[], ["--diff3"]])
def test_sides_that_agree_are_merged(site_directory, git_options):
    first_config = SMALL_SITE.replace("count = 3", "count = 6")
    second_config = SMALL_SITE.replace("count = 3", "count = 4") + EXTRA_COLLECTION
    first, second = merge_configs(site_directory, first_config, second_config, *git_options)
    write_file(site_directory / "content/site.toml", first_config + EXTRA_COLLECTION)
    replace_in_file(site_directory / "content/site.toml", '"small"', '"another seed"')
    assert "(0 new)" in build_site(site_directory).stderr
    assert set((site_directory / "puzzles.lock").read_text().splitlines()) == first | second


def test_sides_that_differ_name_boards_and_markdown_pages(site_directory):
    config = SMALL_SITE.replace("count = 3", "count = 5")
    merge_configs(site_directory, config, config.replace('"small"', '"another seed"'))
    pages = {"a": "[[board easy/4]]", "b": "[x](puzzles/easy/5.html)", "c": "[[board easy/1]]"}
    for name, text in pages.items():
        write_file(site_directory / f"content/pages/{name}.md", text)
    expected_files = read_tree(site_directory)
    errors = build_site(site_directory, status=2).stderr
    assert "different boards at easy/4, easy/5." in errors
    assert [name for name in pages if f"pages/{name}.md" in errors] == ["a", "b"]
    assert read_tree(site_directory) == expected_files
