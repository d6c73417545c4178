"""One topic's word weights, top articles, and share over time and between groups."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtWidgets import QTabWidget, QWidget

from desk.charts.plain import Chart, Ranking
from desk.topics.corpus import Document
from desk.topics.explore import charts
from desk.topics.explore.documents import Article, Holdings, load_holdings, top_articles
from desk.topics.explore.fit import Fit, Profile
from desk.topics.explore.shares import TOO_FEW, between_groups, over_time
from desk.topics.informal.cleaning import scrubbed
from desk.topics.store import TopicStore
from desk.ui.charts import ChartView
from desk.ui.theme import Colors
from desk.ui.topics.background import Latest
from desk.ui.topics.care import CoveredPane
from desk.ui.topics.reading import muted, prose, shortened
from desk.ui.widgets import button, choice, column, empty_state, label, panel, row, set_options

_BACK = "back"
_SHOWN = 20_000  # characters of an article; laying out more would hold up the window


class ChartPage(QWidget):
    """A chart with how to read it, or else the reason that there is none."""

    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self.view = ChartView(Ranking("", []))
        self.caption = label("", "muted", wrap=True)
        self._export = button("Export…", self.view.export, "quiet")
        layout = column(self.view, self.caption, row(*controls, None, self._export), margin=10)
        layout.setStretch(0, 1)
        self.setLayout(column(panel(layout)))

    def show_chart(self, chart: Chart | None, why_not: str = TOO_FEW) -> None:
        self.view.show_chart(chart or Ranking("", []))
        self.view.setVisible(chart is not None)
        self.caption.setText(chart.subtitle if chart else why_not)
        self._export.setEnabled(chart is not None)


class Details(QTabWidget):
    """Only the page in view is worked out, and on a thread, since a corpus may be large."""

    def __init__(self, path: Path, fit: Fit, find_documents: Callable[[], None]) -> None:
        super().__init__()
        self.setAccessibleName(f"Details of the {fit.noun}")
        self.tabBar().setAccessibleName("Pages of details")
        self._path, self._fit = path, fit
        self._profile: Profile | None = None
        self._loaded: Holdings | None = None
        self.articles = CoveredPane("Top articles")
        self.column = choice("Column to compare by")
        self.column.setMinimumContentsLength(14)
        self.weights, self.time, self.groups = ChartPage(), ChartPage(), ChartPage(self.column)
        self._latest = Latest(self, self.articles.say)
        self.addTab(self.weights, "Weights")
        if fit.coherence is None:
            advice = "This run was saved by an earlier release, which did not keep them."
            find = button("Find the documents", find_documents, "primary")
            self.addTab(empty_state("No documents yet", advice, find), "Articles")
        else:
            self.addTab(self.articles, "Articles")
            self.addTab(self.time, "Over time")
            self.addTab(self.groups, "By group")
        self.currentChanged.connect(self._refresh)
        self.column.activated.connect(self._refresh)
        self.articles.text.anchorClicked.connect(lambda link: self._follow(link.toString()))

    def show_topic(self, profile: Profile) -> None:
        self._profile = profile
        self._refresh()

    def _refresh(self) -> None:
        profile, page = self._profile, self.currentWidget()
        if profile is None:
            return
        if page is self.weights:
            self.weights.show_chart(charts.weights_chart(profile))
        elif page is self.articles:
            self._latest.ask(partial(self._top_articles, profile), self._list)
        elif page is self.time:
            self._latest.ask(partial(self._over_time, profile), self._show_time)
        elif page is self.groups:
            work = partial(self._between_groups, profile, self.column.currentData())
            self._latest.ask(work, self._show_groups)

    def _holdings(self) -> Holdings:
        if self._loaded is None:
            with TopicStore(self._path) as store:
                self._loaded = load_holdings(store, self._fit)
        return self._loaded

    def _top_articles(self, profile: Profile) -> list[Article]:
        with TopicStore(self._path) as store:
            return top_articles(store, self._fit.corpus, self._holdings(), profile)

    def _over_time(self, profile: Profile) -> Chart | None:
        breakdown = over_time(self._holdings().shares(profile), self._holdings().dates)
        return charts.time_chart(profile, breakdown) if breakdown.estimates else None

    def _between_groups(self, profile: Profile, name: str | None) -> Chart | None:
        groups = self._holdings().groups
        if not (name := name or next(iter(groups), None)):
            return None
        breakdown = between_groups(self._holdings().shares(profile), name, groups[name])
        return charts.groups_chart(profile, breakdown) if breakdown.estimates else None

    def _show_time(self, chart: Chart | None) -> None:
        dated = any(self._holdings().dates)
        self.time.show_chart(chart, TOO_FEW if dated else "These documents have no dates.")

    def _show_groups(self, chart: Chart | None) -> None:
        groups = self._holdings().groups
        set_options(self.column, [(name, name) for name in groups])
        self.column.setVisible(bool(groups))
        none = "These documents have no outlet, section or other column. Import them with one."
        self.groups.show_chart(chart, TOO_FEW if groups else none)

    def _list(self, articles: list[Article]) -> None:
        guarded = self._fit.corpus.needs_care  # then no post gets a score
        self.articles.display(partial(_list_html, articles, not guarded), covered=guarded)

    def _follow(self, link: str) -> None:
        if link == _BACK:
            self._refresh()
            return
        with TopicStore(self._path) as store:
            document = store.document(self._fit.corpus.id, int(link))
        self.articles.display(partial(_article_html, document), covered=False)  # by this click


def _list_html(articles: Sequence[Article], with_shares: bool, palette: Colors) -> str:
    def entry(each: Article) -> str:
        share = f"{each.share:.0%} of its subject words" if with_shares else ""
        about = " · ".join(filter(None, [share, each.source, each.url]))
        title = _link(str(each.number), shortened(each.title, 120), palette)
        return (
            f"<p><b>{title}</b><br>{muted(about, palette)}<br>{prose(escape(each.passage), 13)}</p>"
        )

    return "".join(map(entry, articles)) or muted("No document that may be shown has it.", palette)


def _article_html(document: Document, palette: Colors) -> str:
    paragraphs = scrubbed(shortened(document.text, _SHOWN)).split("\n\n")
    return (
        f"<p>{_link(_BACK, '← Top articles', palette)}</p>"
        f"<p><b>{escape(scrubbed(document.title))}</b><br>{muted(document.source, palette)}</p>"
        + "".join(f"<p>{prose(escape(text), 14)}</p>" for text in paragraphs)
    )


def _link(target: str, text: str, palette: Colors) -> str:
    return f'<a href="{target}" style="color: {palette.accent}">{escape(text)}</a>'
