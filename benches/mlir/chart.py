"""Draws ratios as an SVG bar chart with a logarithmic axis.

It has no background, and its colours are mid-tones, so that it reads on light and dark pages.
"""

import math
from html import escape

COLOURS = ["#3987e5", "#d9730d", "#1f9e78", "#b765c9"]
INK = "#7a818a"
WIDTH, LEFT, RIGHT, TOP = 720, 110, 60, 58
BAR, GAP = 13, 9


def chart(series: dict[str, dict[str, float]]) -> str:
    """`series` has, for each input, the ratio of each workload. Bars start at 1, a tie."""
    workloads = list(dict.fromkeys(name for ratios in series.values() for name in ratios))
    ticks = ticks_around([1, 2, *(r for ratios in series.values() for r in ratios.values())])

    def x(ratio: float) -> float:
        share = math.log(ratio / ticks[0]) / math.log(ticks[-1] / ticks[0])
        return LEFT + share * (WIDTH - LEFT - RIGHT)

    title = "MLIR's cost divided by ixir's (log scale, higher is better)"
    marks = [text(LEFT, 18, title, 'font-size="14" font-weight="600"')]
    colours = {name: COLOURS[n % len(COLOURS)] for n, name in enumerate(series)}
    left = LEFT
    for name, colour in colours.items():
        marks += [bar(left, left + 12, 31, colour), text(left + 17, 41, name)]
        left += 40 + 7 * len(name)

    y = TOP
    for workload in workloads:
        bars = [(name, ratios[workload]) for name, ratios in series.items() if workload in ratios]
        marks.append(text(LEFT - 8, y + len(bars) * BAR / 2 + 3, workload, 'text-anchor="end"'))
        for name, ratio in bars:
            start, end = sorted([x(1), x(ratio)])
            marks.append(bar(start, end, y, colours[name]))
            marks.append(text(end + 4, y + 10, f"{ratio:.1f}×", 'font-size="11"'))
            y += BAR
        y += GAP

    grid = []
    for tick in ticks:
        line = f"M{x(tick):.1f} {TOP - 5}V{y}"
        grid.append(f'<path d="{line}" stroke="{INK}" opacity="{1 if tick == 1 else 0.25}"/>')
        grid.append(text(x(tick), y + 15, f"{tick:g}×", 'text-anchor="middle"'))
    size = f'width="{WIDTH}" height="{y + 24}" viewBox="0 0 {WIDTH} {y + 24}"'
    style = f'font-family="sans-serif" font-size="12" fill="{INK}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} {style}>'
    return "\n".join([opening, f"<title>{title}</title>", *grid, *marks, "</svg>\n"])


def ticks_around(ratios: list[float]) -> list[float]:
    """The shortest run of 1, 2, 5, 10, 20 and so on that spans the ratios."""
    low, high = min(ratios), max(ratios)
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    ticks = [step * 10.0**decade for decade in decades for step in (1, 2, 5)]
    first, last = max(t for t in ticks if t <= low), min(t for t in ticks if t >= high)
    return [tick for tick in ticks if first <= tick <= last]


def bar(start: float, end: float, y: float, colour: str) -> str:
    size = f'width="{end - start:.1f}" height="{BAR - 2}"'
    return f'<rect x="{start:.1f}" y="{y}" {size} fill="{colour}"/>'


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{escape(words)}</text>'
