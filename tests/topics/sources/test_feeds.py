import html

import pytest

from desk.errors import DeskError
from desk.topics.corpus import Document
from tests.topics.sources.invented import BODIES, DAY, TEXTS

BODY = html.escape("".join(f"<p>{each}</p>" for each in BODIES[1]))
RSS = f"""<rss version="2.0"><channel><title>Crier</title><item><title>R&amp;D</title>
<guid isPermaLink="false">7</guid><link>https://example.com/7</link><category>Schools</category>
<pubDate>Tue, 04 Nov 2025 23:00:00 -0800</pubDate><description>{BODY}</description></item>
</channel></rss>"""
ATOM = f"""<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><title>Crier</title>
<entry><title>R&amp;D</title><id>7</id><link href="https://example.com/7"/>
<category term="Schools"/><published>2025-11-04T23:00:00-08:00</published><summary>Less</summary>
<content type="html">{BODY}</content></entry></feed>"""


@pytest.mark.parametrize("feed", [RSS, ATOM], ids=["rss", "atom"])
def test_a_feed_gives_its_articles_on_the_day_that_it_names(read, feed):
    expected = Document(
        "7", TEXTS[1], "R&D", DAY, None, "Crier", "Schools", "https://example.com/7"
    )
    assert read("a.xml", feed) == ([expected], {})


def test_a_feed_that_is_cut_short_is_refused(read):
    with pytest.raises(DeskError, match="cut short"):
        read("a.rss", RSS[:-120])


def test_a_forums_feed_loses_its_user_names(read):
    feed = ATOM.replace("example.com", "reddit.com").replace(BODY, "Hello. Submitted by /u/gull_9")
    assert read("a.xml", feed)[0][0].text == "Hello. Submitted by someone"
