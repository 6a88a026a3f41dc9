from contextvars import copy_context

from bot.features.lessons.course import pages
from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.course.search import search
from bot.i18n import catalogues, set_locale


def test_a_kept_picture_is_in_its_readers_language(tmp_path, monkeypatch):
    file = tmp_path / "cy.po"
    file.write_text('msgid "Your spinner"\nmsgstr "Dy droellwr"\n', "utf-8")
    monkeypatch.setitem(catalogues.FILES, "cy", file)

    def picture(locale):
        set_locale(locale)
        return pages.picture("mixed-strategy", LESSONS["mixed-strategy"].knob.start, ())

    english, welsh, again = (copy_context().run(picture, code) for code in ("en", "cy", "en"))
    assert english != welsh
    assert again is english


def test_a_lesson_is_found_by_its_translated_names_and_its_english_ones(tmp_path, monkeypatch):
    file = tmp_path / "ga.po"
    file.write_text(f'msgid "{LESSONS["mwu"].aliases}"\nmsgstr "meáchain, foghlaimeoir"\n', "utf-8")
    monkeypatch.setitem(catalogues.FILES, "ga", file)

    def found(typed):
        set_locale("ga")
        return search(typed)[0].lesson.topic

    assert [copy_context().run(found, typed) for typed in ("Meachain", "hedge")] == ["mwu", "mwu"]
