import pytest

from support import BOOKLET, SMALL_SITE, build_site, read_tree, write_file


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('titel = "x"' + SMALL_SITE, "titel: unknown key. Did you mean title?"),
        (SMALL_SITE + "cuont = 1", "collections[1].cuont: unknown key. Did you mean count?"),
        (SMALL_SITE + "[daily]\nsise = 1", "daily.sise: unknown key. Did you mean size?"),
        (SMALL_SITE + "[puzzles.a]\nx = 1", "The keys here are title, description, author"),
        (
            SMALL_SITE.replace('grade = "easy"', 'grade = "x"'),
            "grade: must be one of beginner, easy",
        ),
        (SMALL_SITE.replace("3", '"3"'), "count: must be an integer, not '3'"),
        (SMALL_SITE.replace("3", "0"), "count: must be greater than or equal to 1"),
        (SMALL_SITE.replace("6x5", "6"), "size: size must be WIDTHxHEIGHT"),
        (SMALL_SITE.replace('slug = "easy"', 'slug = "../x"'), "slug: must be up to 80 lowercase"),
        (SMALL_SITE + "factors = [4]", 'multiple of 4. It works with size = "'),
        (SMALL_SITE + "areas = [7]", "collections[1]: no room of area 7 fits"),
        (
            SMALL_SITE + SMALL_SITE[SMALL_SITE.index("[[") :],
            "collections[2].slug: 'easy' is already",
        ),
        (SMALL_SITE + '[colours]\naccent = "red}"', "colours.accent: must be a colour"),
        ('navigation = [{title = "x", link = "javascript:x"}]' + SMALL_SITE, "navigation[1].link"),
        (
            'navigation = [{title = "x", link = "a.md"}]' + SMALL_SITE,
            "navigation: it links to a.html",
        ),
        ('base_url = "example.org"' + SMALL_SITE, "base_url: must be a URL"),
        ('logo = "none.png"' + SMALL_SITE, "logo: there is no none.png"),
        ('beginner_board = "easy/9"' + SMALL_SITE, "beginner_board: there is no board 'easy/9'"),
        (SMALL_SITE + BOOKLET + "count = 4", "booklets[1]: count is 4"),
        (
            SMALL_SITE + BOOKLET.replace("easy", "hard"),
            "booklets[1]: there is no collection 'hard'",
        ),
        (SMALL_SITE + BOOKLET + 'preset = "kdp-6x9"\npaper = "a4"', "has its own page size"),
        (SMALL_SITE + "[daily]\nstart = 2030-01-01", "daily.start: must not be in the future"),
        (SMALL_SITE + "[puzzles.easy]", "puzzles.easy: "),
        (SMALL_SITE + 'schedule = "daily"', "collections[1]: give count or schedule, and not both"),
        (SMALL_SITE.replace("count = 3", ""), "collections[1]: give a count, or a schedule"),
        (SMALL_SITE + 'worksheet = "a4"', "worksheet requires a weekly schedule"),
        (SMALL_SITE + '[daily]\nsizes = ["7x7"]', "daily.sizes: must be a list of seven"),
        (SMALL_SITE + "[daily]\ncount = 3", "daily: count is a key of [[collections]]"),
        (SMALL_SITE + 'pattern = "none.txt"', "none.txt: No such file"),
        (
            'allowed_hosts = ["a.org; script-src *"]' + SMALL_SITE,
            "allowed_hosts[1]: must be a host",
        ),
        ('footer_links = [{title = "x", link = "a.md"}]' + SMALL_SITE, "footer_links: it links"),
        ("", "title: this key is required"),
        ("title = Small", "not valid TOML"),
    ],
)
def test_invalid_config_error_names_file_key_and_expectation(site_directory, settings, message):
    write_file(site_directory / "content/site.toml", settings)
    error = build_site(site_directory, status=2).stderr
    assert "site.toml: " in error
    assert message in error
    assert not (site_directory / "output").exists()
    assert not (site_directory / "puzzles.lock").exists()


def test_files_with_bom_and_crlf_give_same_site(tmp_path):
    files = {
        "site.toml": SMALL_SITE,
        "pages/a.md": '+++\ntitle = "A"\n+++\nNote: read this\n\n[[board own/1]]\n',
        "puzzles/own.csv": "Title,Zoë,\n2,,\n,4,\n",
    }
    for name, text in files.items():
        write_file(tmp_path / "clean/content" / name, text)
        write_file(tmp_path / "windows/content" / name, "\ufeff" + text.replace("\n", "\r\n"))
    build_site(tmp_path / "clean")
    build_site(tmp_path / "windows")
    assert read_tree(tmp_path / "windows/output") == read_tree(tmp_path / "clean/output")
    assert "Note: read this" in (tmp_path / "clean/output/a.html").read_text()
