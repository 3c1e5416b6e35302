"""The bundled catalogs are complete, and a site's own catalog is applied as plain text."""

import re
import runpy

import pytest
from babel.messages.pofile import read_po

from shikaku_press.i18n.language import Language
from support import MARKUP_TEXT, ROOT, SMALL_SITE, build_site, run_command, write_file

CATALOG_DIRECTORY = ROOT / "templates/languages"
BUNDLED_CODES = ["de", "es", "ja"]


def read_po_file(name):
    with (CATALOG_DIRECTORY / name).open("rb") as file:
        return read_po(file)


def collect_message_ids(po_catalog):
    return {(message.context, message.id) for message in po_catalog if message.id}


def list_forms(text):
    return [text] if isinstance(text, str) else text


def find_placeholders(text):
    return set(re.findall(r"%\((\w+)\)s", text))


def test_message_template_matches_source():
    """If not, run `make words`."""
    extracted = runpy.run_path(str(ROOT / "generator/extract_messages.py"))["extract_messages"]()
    assert collect_message_ids(read_po_file("messages.pot")) == collect_message_ids(extracted)


@pytest.mark.parametrize("code", BUNDLED_CODES)
def test_bundled_catalog_is_complete_with_placeholders(code):
    po_catalog = read_po_file(f"{code}.po")
    assert collect_message_ids(po_catalog) == collect_message_ids(read_po_file("messages.pot"))
    for message in filter(lambda message: message.id, po_catalog):
        assert not message.fuzzy
        assert len(list_forms(message.string)) == (
            po_catalog.num_plurals if message.pluralizable else 1
        )
        *singular, plural = list_forms(message.string)
        assert all(list_forms(message.string)), message.id
        assert find_placeholders(plural) == find_placeholders(list_forms(message.id)[-1]), (
            message.id
        )
        for form in singular:
            assert find_placeholders(form) | {"num"} == find_placeholders(message.id[0]) | {
                "num"
            }, message.id


@pytest.mark.parametrize("code", BUNDLED_CODES)
def test_plural_forms_after_singular_are_equal(code):
    for message in filter(lambda message: message.pluralizable, read_po_file(f"{code}.po")):
        assert len(set(message.string[1:])) <= 1, message.id


@pytest.mark.parametrize(
    ("code", "rules", "day"),
    [
        ("de", "Regeln", "Mittwoch, 10. März 2027"),
        ("es", "Reglas", "Miércoles, 10 de marzo de 2027"),
        ("ja", "ルール", "2027年3月10日水曜日"),
    ],
)
def test_init_translates_starter_site(tmp_path, code, rules, day):
    run_command("init", tmp_path, "--language", code)
    settings = tmp_path / "content/site.toml"
    write_file(settings, settings.read_text().replace("[daily]\n", "[daily]\ndays_ahead = 1\n"))
    build_site(tmp_path)
    assert f">{rules}</h1>" in (tmp_path / "output/rules.html").read_text()
    page = (tmp_path / "output/daily/2027-03-10.html").read_text()
    assert f'<html lang="{code}">' in page
    assert day in page


def test_overridden_message_is_escaped(site_directory):
    translation = MARKUP_TEXT.replace("\\", "\\\\").replace('"', '\\"')
    po_catalog = f'msgid "Skip to the content"\nmsgstr "100% {translation}"'
    write_file(site_directory / "templates/languages/de.po", po_catalog)
    write_file(site_directory / "content/site.toml", f'language = "de-AT"{SMALL_SITE}')
    assert "nothing uses it" not in build_site(site_directory).stderr
    page = (site_directory / "output/index.html").read_text()
    assert (
        "100% Zoë&#39;s &#34;&lt;b&gt;best&lt;/b&gt;&#34; &amp; &lt;/script&gt; \\ {{ x }}" in page
    )
    assert "Rätsel" in page


@pytest.mark.parametrize(
    ("po_catalog", "message"),
    [
        ('\nmsgid "Hint"\nmsgstr "%(tip)s"', "en.po:2: the English message has no placeholder"),
        ('msgid "Hint"\nHelp', "en.po:2: this is not a line"),
        ('msgid "Hint"\nmsgstr Help me', "en.po:2: this is not a line"),
        ('msgid "No. %(number)s"\nmsgstr "%(number)d"', "no placeholder %(number)d"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;"', "Plural-Forms"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n !;"', "Plural-Forms"),
    ],
)
def test_invalid_catalog_error_names_cause(site_directory, po_catalog, message):
    write_file(site_directory / "templates/languages/en.po", po_catalog)
    assert message in build_site(site_directory, status=2).stderr


def test_unknown_message_is_reported_and_two_plural_forms_suffice(site_directory):
    boards = 'msgid "%(num)s board"\nmsgid_plural "%(num)s boards"\n'
    boards += 'msgstr[0] "%(num)s reto"\nmsgstr[1] "%(num)s retos"\n'
    write_file(
        site_directory / "templates/languages/es.po", f'{boards}\nmsgid "hint"\nmsgstr "Ayuda"'
    )
    write_file(site_directory / "content/site.toml", f'language = "es"{SMALL_SITE}')
    assert re.findall(
        r"es.po:(\d+): messages.pot has no such", build_site(site_directory).stderr
    ) == ["6"]
    assert "3 retos" in (site_directory / "output/puzzles/index.html").read_text()


def test_language_without_catalog_builds_with_warning(site_directory, tmp_path):
    write_file(site_directory / "content/site.toml", f'language = "tlh"{SMALL_SITE}')
    assert "add templates/languages/tlh.po" in build_site(site_directory).stderr
    run_command("init", tmp_path / "new", "--language", "fr")
    assert 'msgid "Hint"' in (tmp_path / "new/templates/languages/fr.po").read_text()


def test_init_writes_plural_forms_of_language(tmp_path):
    run_command("init", tmp_path, "--language", "lv")
    text = (tmp_path / "templates/languages/lv.po").read_text()
    assert "Plural-Forms: nplurals=3;" in text
    assert text.count("msgstr[2]") == text.count("msgid_plural") > 0


@pytest.mark.parametrize("code", ["lv", "ar", "ru"])
def test_catalog_with_two_forms_and_no_plural_rule_uses_singular_for_one(tmp_path, code):
    entry = 'msgid "%(num)s board"\nmsgid_plural "%(num)s boards"\n'
    write_file(tmp_path / f"{code}.po", entry + 'msgstr[0] "one"\nmsgstr[1] "many"\n')
    language = Language.load(code, tmp_path)
    texts = [language.ngettext("%(num)s board", "%(num)s boards", count) for count in (0, 1, 10)]
    assert texts == ["many", "one", "many"]
