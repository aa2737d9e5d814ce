"""The benchmark's tables, in Markdown, and its chart."""

import math
from dataclasses import dataclass, field
from statistics import geometric_mean, median


@dataclass
class Speeds:
    """The peer's time in each round, and for each way of running ours, the peer's time over our own."""

    peer: list[float] = field(default_factory=list)
    ratios: dict[str, list[float]] = field(default_factory=dict)

    def add(self, column: str, seconds: float) -> None:
        self.ratios.setdefault(column, []).append(self.peer[-1] / seconds)


def with_spread(values: list[float]) -> str:
    return f"{median(values):.2f}" + (f" ±{(max(values) - min(values)) / 2:.2f}" if len(values) > 1 else "")


def table(title: str, rows: dict[str, Speeds], peer: str) -> str:
    columns = list(next(iter(rows.values())).ratios)
    lines = [[title, f"{peer}, µs", *columns], ["---"] * (len(columns) + 2)]
    for name, speeds in rows.items():
        lines.append([name, f"{median(speeds.peer) * 1e6:,.1f}", *map(with_spread, speeds.ratios.values())])
    if len(rows) > 1 and len(columns) > 1:
        medians = [[median(speeds.ratios[column]) for speeds in rows.values()] for column in columns]
        lines.append(["**Geometric mean**", "", *(f"**{geometric_mean(values):.2f}**" for values in medians)])
        lines.append(["Median", "", *(f"{median(values):.2f}" for values in medians)])
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def chart(rows: dict[str, Speeds]) -> str:
    """A bar for each program's warm speed, which starts at nvcc's and grows with the logarithm."""
    level, pixels_per_doubling, row_height, top = 230, 150, 18, 30
    speeds = sorted(((median(each.ratios["warm"]), name) for name, each in rows.items()), reverse=True)
    width = round(level + pixels_per_doubling * max(math.log2(speeds[0][0]), 1) + 60)
    height = top + row_height * len(speeds) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
        'font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{level}" y="18" text-anchor="middle">nvcc</text>',
        f'<path d="M{level} 24V{height - 6}" stroke="black"/>',
    ]
    for row, (speed, name) in enumerate(speeds):
        y = top + row * row_height
        length = pixels_per_doubling * math.log2(speed)
        colour = "#2b7bba" if speed >= 1 else "#d95f02"
        parts += [
            f'<text x="8" y="{y + 11}">{name}</text>',
            f'<rect x="{level + min(length, 0):.1f}" y="{y}" width="{abs(length):.1f}" height="14" fill="{colour}"/>',
            f'<text x="{level + max(length, 0) + 6:.1f}" y="{y + 11}">{speed:.2f}x</text>',
        ]
    return "\n".join([*parts, "</svg>", ""])
