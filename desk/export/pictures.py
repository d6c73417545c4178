"""Charts and maps at the size of a column of text. The chart library loads only if there is one."""

from desk.charts.plain import Chart, Locator, Ranking, ShadedMap

_COLUMN = 564  # pixels, which with its margins is an email's usual 600


def png_of(chart: Chart) -> bytes:
    from desk.charts import render

    return render.png(chart, _size(chart))


def svg_of(chart: Chart) -> str:
    from desk.charts import render

    return render.svg(chart, _size(chart))


def card_png(locator: Locator) -> bytes:
    from desk.charts import render

    return render.png(locator, (420, 300))


def _size(chart: Chart) -> tuple[int, int]:
    if isinstance(chart, Ranking):
        return _COLUMN, 26 * len(chart.marks) + 24
    return _COLUMN, {Locator: 220, ShadedMap: 600}.get(type(chart), 260)
