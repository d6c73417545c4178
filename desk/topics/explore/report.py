"""A report as one HTML file. It loads nothing, runs nothing and quotes no document."""

from pathlib import Path
from typing import Any

from desk.formats.files import replacing
from desk.formats.pages import page_layouts
from desk.topics.care import notice_for
from desk.topics.explore.fit import Fit
from desk.topics.explore.quality import REPLICAS, steadiness
from desk.topics.informal.cleaning import spoken
from desk.topics.runs import comparison


def write_page(template: str, path: Path, fit: Fit, **values: Any) -> None:
    from desk.charts.render import svg  # deferred: matplotlib is slow to load

    environment = page_layouts("topics")
    environment.filters |= {"spoken": spoken, "shown": format, "svg": svg, "steadiness": steadiness}
    page = environment.get_template(template).render(
        run=fit.run,
        settings=fit.run.settings,
        corpus=fit.corpus,
        notice=notice_for(fit.corpus),
        replicas=REPLICAS,
        facts=comparison([fit.run]),
        **values,
    )
    with replacing(path) as scratch:
        scratch.write_text(page, "utf-8")
