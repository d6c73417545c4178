"""The window's tabs. All but the first are loaded when first shown, so that it opens quickly."""

from typing import NamedTuple

LEDES, TOPICS = "Ledes", "Topics"


class Tab(NamedTuple):
    title: str
    module: str  # under desk.ui
    widget: str  # a class of that module, which is given the session


# Between Ledes and Topics. Each is built again for each store that is opened.
LATER_TABS = [
    Tab("Trends", "trends.tab", "TrendsTab"),
    Tab("Editions", "editions.tab", "EditionsTab"),
]

TITLES = [LEDES, *(tab.title for tab in LATER_TABS), TOPICS]
