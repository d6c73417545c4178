"""Charts and maps at the size of a column of text. The chart library loads only if there is one."""

from desk.charts.plain import Chart, Locator, Ranking, ShadedMap

COLUMN = 564  # pixels, which with its margins is an email's usual 600
PHONE = 314  # at a phone's width, the column's picture would shrink its words to half their size


def png_of(chart: Chart, width: int = COLUMN) -> bytes:
    from desk.charts import render

    return render.png(chart, _size(chart, width))


def svg_of(chart: Chart, width: int = COLUMN) -> str:
    from desk.charts import render

    return render.svg(chart, _size(chart, width))


def card_png(locator: Locator) -> bytes:
    from desk.charts import render

    return render.png(locator, (420, 300))


def _size(chart: Chart, width: int) -> tuple[int, int]:
    if isinstance(chart, Ranking):
        return width, 26 * len(chart.marks) + 24
    return width, {Locator: 280, ShadedMap: width + 36}.get(type(chart), 260)
