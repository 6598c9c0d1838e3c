"""An SVG chart of histocl's speed over its peer's, by workload."""

import math
from html import escape

from results import Entry, workload_rows

WIDTH, PLOT_RIGHT, TOP, ROW_HEIGHT = 800, 670, 84, 24
# The chart has its own background, as a page's theme need not be the one that the browser reports.
STYLE = """
text { font: 13px system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #1f2328 }
.title { font-size: 16px; font-weight: 600 }
.note { font-size: 12px; fill: #59636e }
.page { fill: #fff; stroke: #d1d9e0 }
.grid { stroke: #e4e8ec }
.even { stroke: #1f2328; stroke-width: 1.5 }
.ahead { fill: #0969da }
.behind { fill: #d1570a }
.spread { fill: #8c959f; opacity: 0.45 }
.portable { fill: none; stroke: #1f2328; stroke-width: 1.2 }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .note { fill: #9198a1 }
  .page { fill: #0d1117; stroke: #3d444d }
  .grid { stroke: #262c36 }
  .even, .portable { stroke: #f0f6fc }
  .ahead { fill: #4493f8 }
  .behind { fill: #f0883e }
}
"""


def text(x: float, y: float, words: str, anchor: str = "start", style: str = "") -> str:
    place = f'x="{x:.1f}" y="{y + 4}" text-anchor="{anchor}"'
    return f'<text {place} class="{style}">{escape(words)}</text>'


def dot(x: float, y: float, speed: float, radius: float) -> str:
    style = "ahead" if speed >= 1 else "behind"
    return f'<circle cx="{x:.1f}" cy="{y}" r="{radius}" class="{style}"/>'


def bar(left: float, right: float, y: float) -> str:
    size = f'width="{right - left + 8:.1f}" height="8" rx="4"'
    return f'<rect x="{left - 4:.1f}" y="{y - 4}" {size} class="spread"/>'


def diamond(x: float, y: float) -> str:
    return f'<path d="M{x:.1f} {y - 8}l8 8-8 8-8-8z" class="portable"/>'


def legend(first_distribution: str, has_portable: bool) -> list[str]:
    y = 56
    parts = [dot(26, y, 1, 5), text(38, y, f"{first_distribution} data", style="note")]
    parts += [bar(150, 174, y), dot(150, y, 1, 2.5), dot(174, y, 1, 2.5)]
    parts += [text(186, y, "other distributions", style="note")]
    parts += [dot(326, y, 0, 5), text(338, y, "the peer is faster", style="note")]
    if has_portable:
        parts += [
            diamond(474, y),
            text(488, y, f"portable path, {first_distribution}", style="note"),
        ]
    return parts


def portable_speed(entry: Entry) -> float | None:
    return entry.peer_ms / entry.portable_ms if entry.peer_ms and entry.portable_ms else None


def chart(entries: list[Entry], title: str) -> str:
    rows = workload_rows(entries)
    if not rows:
        raise ValueError("the chart needs a workload with a peer, outside the grid")
    peers = {row[0].peer for row in rows}
    labels = [row[0].workload + (f", {row[0].peer}" if len(peers) > 1 else "") for row in rows]
    speeds = [[entry.speed for entry in row if entry.speed] for row in rows]
    portables = [portable_speed(row[0]) for row in rows]

    shown = [speed for row in speeds for speed in row] + [speed for speed in portables if speed]
    low = min(math.floor(math.log2(min(shown))), -1)
    high = max(math.ceil(math.log2(max(shown))), 1)
    left = 40 + 7.5 * max(map(len, labels))
    bottom = TOP + ROW_HEIGHT * len(rows)

    def x_of(speed: float) -> float:
        return left + (math.log2(speed) - low) / (high - low) * (PLOT_RIGHT - left)

    parts = [text(20, 26, title, style="title"), *legend(rows[0][0].distribution, any(portables))]
    for power in range(low, high + 1):
        x, style = x_of(2.0**power), "grid" if power else "even"
        parts.append(f'<path d="M{x:.1f} {TOP - 4}V{bottom + 4}" class="{style}"/>')
        parts.append(text(x, bottom + 16, f"{2.0**power:g}\N{MULTIPLICATION SIGN}", "middle"))
    peer = "the peer" if len(peers) > 1 else min(peers)
    caption = f"Speed over {peer}'s, log scale; right of the line, histocl is faster"
    parts.append(text((left + PLOT_RIGHT) / 2, bottom + 38, caption, "middle", "note"))

    for k, (label, row, portable) in enumerate(zip(labels, speeds, portables, strict=True)):
        y = TOP + ROW_HEIGHT * (k + 0.5)
        parts.append(f'<path d="M{left} {y}H{PLOT_RIGHT}" class="grid"/>')
        parts += [text(left - 14, y, label, "end"), bar(x_of(min(row)), x_of(max(row)), y)]
        parts += [dot(x_of(speed), y, speed, 2.5) for speed in row[1:]]
        parts += [dot(x_of(row[0]), y, row[0], 5)] + (
            [diamond(x_of(portable), y)] if portable else []
        )
        figures = f"{min(row):.2f}" + (f" to {max(row):.2f}" if len(row) > 1 else "")
        parts.append(text(WIDTH - 20, y, figures, "end", "note"))

    height = bottom + 58
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
            f'width="{WIDTH}" height="{height}" role="img">',
            f"<title>{escape(title)}</title>",
            f"<style>{STYLE}</style>",
            f'<rect width="{WIDTH}" height="{height}" rx="6" class="page"/>',
            *parts,
            "</svg>\n",
        ]
    )
