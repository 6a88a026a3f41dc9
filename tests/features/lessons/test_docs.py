import re
from pathlib import Path

from bot.features.lessons.course.catalog import LESSONS

DOCS = Path(__file__).parents[3] / "docs"


def test_the_manual_lists_every_topic_in_order():
    manual = (DOCS / "lessons.md").read_text(encoding="utf-8")
    assert re.findall(r"\| `([a-z-]+)` \|", manual) == list(LESSONS)
