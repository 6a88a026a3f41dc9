"""Due times as people type them, and the questions that every lesson must supply."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.core.errors import UserError
from bot.features.homework.rules.due import parse_due
from bot.features.homework.rules.questions import most_missed, question
from bot.features.lessons.course.catalog import LESSONS
from bot.i18n import using_locale

MONDAY = datetime(2026, 1, 5, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("due", "texts"),
    {
        "01-09 18:00": "Friday 6pm|  FRI, 18:00 |6 p.m. on Friday|by Friday at 6pm|Freitag 18 Uhr|"
        "vendredi à 18h|Friday 9 January 2026, 6pm|Fri, Jan 9 at 6pm|6pm on the 9th of January",
        "01-16 18:00": "2026-01-16 18:00|2026-01-16T18:00|16 Jan 18:00|Jan 16th 6pm|16.1. 18:00|"
        "16/1 18.00|1/16/26 6pm|16 de enero a las 18:00|16. Januar um 18 Uhr|6pm 16 janv.|"
        "16.01.2026, 18:00|January 16, 2026 6:00 PM|18:00 Jan 16|16 Jan 6pm GMT|16 jan 1800",
        "01-06 12:00": "tomorrow noon|mañana 12:00|noon tomorrow|Tue 12pm",
        "01-05 23:59": "today|tonight at midnight|Monday",
        "01-12 09:00": "Monday 9am",
        "07-03 17:00": "3 July 6pm|Friday 3/7 6pm",
    }.items(),
)
def test_due_times_as_people_type_them(due, texts):
    for text in texts.split("|"):
        zone = "" if "GMT" in text else "London"
        assert f"{parse_due(text, zone, MONDAY)[0]:%Y-%m-%d %H:%M}" == f"2026-{due}", text


def test_the_zone_decides_what_day_it_is_and_december_can_set_january():
    assert parse_due("tomorrow 9am Auckland", "", MONDAY)[0] == MONDAY + timedelta(hours=32)
    assert parse_due("8 Jan", "UTC", MONDAY.replace(month=12))[0].year == 2027


@pytest.mark.parametrize(
    ("text", "zone", "cause"),
    [
        ("3/4 6pm", "UTC", "4 Mar or 3 Apr"),
        ("next Friday", "UTC", "can't read"),
        ("Friday 25:00", "UTC", "can't read"),
        ("6pm", "UTC", "find that day"),
        ("30 Feb", "UTC", "find that day"),
        ("Thursday 9 Jan", "UTC", "find that day"),
        ("4 Jan", "UTC", "in the future"),
        ("today 9am", "UTC", "in the future"),
        ("9999-12-31", "UTC", "within a year"),
        ("Friday", "", "time zone too"),
        ("Friday", "Narnia Prime", "don't know"),
        ("Friday 6pm PST", "London", "Keep only one"),
    ],
)
def test_an_unclear_due_time_is_refused_with_its_cause(text, zone, cause):
    with pytest.raises(UserError, match=cause):
        parse_due(text, zone, MONDAY)


def test_any_jumble_gives_a_time_within_a_year_or_a_refusal():
    random, read = Random(1), 0
    words = ["mar", "do", "di", "29", "feb", "0", "0001-01-01", "13/13", "1.1.", "6pm", "at", "٣"]
    for _ in range(500):
        try:
            due, _zone = parse_due(" ".join(random.sample(words, 2)), "UTC+14", MONDAY)
        except UserError:
            continue
        read += 1
        assert MONDAY < due < MONDAY + timedelta(days=368)
    assert read


@pytest.mark.parametrize("topic", LESSONS)
def test_every_lesson_gives_each_student_three_questions_of_their_own(topic):
    papers = [[question(topic, "salt", who, n) for n in range(3)] for who in range(20)]
    prompts = [tuple(each.prompt for each in paper) for paper in papers]
    assert all(len(set(own)) == 3 for own in prompts)
    assert len(set(prompts)) == len(papers)
    places = Counter(each.right_choice for paper in papers for each in paper)
    assert max(places.values()) <= 42, "One position is nearly always right"
    for locale in ("de", "es", "fr", "pt-BR"):
        with using_locale(locale):
            for who, paper in enumerate(papers[:3]):
                for number, english in enumerate(paper):
                    translated = question(topic, "salt", who, number)
                    assert len(translated.choices) == len(english.choices)
                    assert translated.right_choice == english.right_choice


def test_the_most_missed_question_is_the_commonest():
    common = question("nash", "salt", 2, 0)
    misses = [(1, 0, 0), (2, 0, 1), (2, 0, 3), (2, 0, 3)]
    assert most_missed("nash", "salt", misses) == (common, common.choices[3])
