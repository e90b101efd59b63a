"""A tournament as one HTML page that needs no other file."""

from collections.abc import Iterator, Sequence
from html import escape

from littlegames.lab.statistics.figures import Figures
from littlegames.support.streams import printable

from .report import STYLE
from .tables import percent
from .tournament import TITLE, Standing, standings_of, tell_fault, tell_terms

MORE_STYLE = """
body { max-width: 66rem } table { width: 100% } td { white-space: nowrap } h3 { margin-bottom: 0 }
.standings tr > :nth-child(2) { text-align: left } .standings svg { width: 100%; min-width: 9rem }
.standings tr > :nth-child(5) { width: 30% } p, pre { overflow-wrap: anywhere }
pre { background: #f4f3f8; padding: .4rem .6rem; margin: .3rem 0 1rem; font-size: .85rem }
.map text { font-size: 12px; dominant-baseline: central } .map g text { text-anchor: middle }
"""
STANDINGS = (
    "A win scores 1 and a draw 0.5, and each score has its 95% interval. Luck can swap players "
    "whose scores are close, so “true place” gives the places that each may really hold. "
    "With 95% confidence all those ranges hold at once: where two do not overlap, the players "
    "are really apart. More games narrow them."
)
HEAT_MAP = (
    "The row's score against the column, in percent: blue where the row does better, and orange "
    "where it does worse. Point at a square for its interval."
)
FAULTS = "A fault loses the game, and two at once draw it. No move is ever made for a bot."
LOST = "Run a command in the folder where the tournament was run, to see that game turn by turn."
INK, BETTER, WORSE = "#44406b", "#5b9bd9", "#eb9138"
SQUARE, LETTER = 26, 7.5  # pixels


def html_of(figures: Figures) -> str:
    standings = standings_of(figures)
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"{_tag('title', TITLE)}<style>{STYLE}{MORE_STYLE}</style><main>{_tag('h1', TITLE)}",
        *(_tag("p", line) for line in tell_terms(figures)),
        *_standings(standings),
        *_heat_map(figures, standings),
        *_faults(figures, standings),
        *_lost_games(figures, standings),
        "</main></html>\n",
    ]
    return "\n".join(parts)


def _tag(tag: str, text: object, attributes: str = "") -> str:
    return f"<{tag}{' ' * bool(attributes)}{attributes}>{escape(printable(str(text)))}</{tag}>"


def _standings(standings: Sequence[Standing]) -> Iterator[str]:
    yield _tag("h2", "Standings") + _tag("p", STANDINGS)
    header = ["Place", "Player", "True place", "Score", "0 to 100%", "Forfeits"]
    yield '<div tabindex="0"><table class="standings"><tr>'
    yield "".join(_tag("th", name) for name in header)
    for each in standings:
        cells = [each.place, each.name, each.places or "-", percent(each.score, each.interval)]
        link = _tag("a", f"{each.forfeits:,}", f'href="#faults-{each.player}"') * (
            each.forfeits > 0
        )
        yield "<tr>" + "".join(_tag("td", cell) for cell in cells)
        yield f"<td>{_interval_bar(each)}</td><td>{link}</td>"
    yield "</table></div>"


def _interval_bar(each: Standing) -> str:
    if each.score is None:
        return ""
    low, high = each.interval or (each.score, each.score)
    return (
        '<svg height="14" overflow="visible" aria-hidden="true">'
        '<line x2="100%" y1="7" y2="7" stroke="#ddd"/>'
        '<line x1="50%" x2="50%" y2="14" stroke="#bbb"/>'
        f'<line x1="{low:.2%}" x2="{high:.2%}" y1="7" y2="7" stroke="{INK}" stroke-width="3"/>'
        f'<circle cx="{each.score:.2%}" cy="7" r="3" fill="{INK}"/></svg>'
    )


def _heat_map(figures: Figures, standings: Sequence[Standing]) -> Iterator[str]:
    yield _tag("h2", "Heat map of pairings") + _tag("p", HEAT_MAP)
    labels = [f"{each.place}. {each.name}" for each in standings]
    margin = round(LETTER * max(map(len, labels))) + 8
    size = margin + SQUARE * len(standings)
    yield f'<div tabindex="0"><svg class="map" width="{size}" height="{size}" role="img"'
    yield ' aria-label="Heat map of pairings">'
    for row, (label, mine) in enumerate(zip(labels, standings, strict=True)):
        middle = margin + SQUARE * row + SQUARE // 2
        yield _tag("text", label, f'x="{margin - 6}" y="{middle}" text-anchor="end"')
        yield _tag("text", label, f'transform="translate({middle} {margin - 6}) rotate(-90)"')
        for column, theirs in enumerate(standings):
            if cell := figures["table"][mine.player][theirs.player]:
                corner = f"{margin + SQUARE * column} {margin + SQUARE * row}"
                yield _square(corner, cell, f"{mine.name} against {theirs.name}")
    yield "</svg></div>"


def _square(corner: str, cell: Figures, pairing: str) -> str:
    score, side = cell["score"], SQUARE - 1
    colour, strength = BETTER if score > 0.5 else WORSE, max(0.04, abs(2 * score - 1))
    return (
        f'<g transform="translate({corner})">'
        + _tag("title", f"{pairing}: {percent(score, cell['score_ci95'])}")
        + f'<rect width="{side}" height="{side}" fill="{colour}" opacity="{strength:.2f}"/>'
        + f'<text x="{side / 2}" y="{side / 2}">{100 * score:.0f}</text></g>'
    )


def _faults(figures: Figures, standings: Sequence[Standing]) -> Iterator[str]:
    yield _tag("h2", "Faults") + _tag("p", FAULTS if any(figures["forfeits"]) else "No forfeits.")
    for each in standings:
        if each.forfeits:
            yield _tag("h3", each.name, f'id="faults-{each.player}"')
        for fault in figures["faults"][each.player]:
            yield _tag("p", f"Forfeited {tell_fault(fault)}")
            yield _tag("pre", fault["command"]) if fault["command"] else ""


def _lost_games(figures: Figures, standings: Sequence[Standing]) -> Iterator[str]:
    yield _tag("h2", "Replay a lost game") + _tag("p", LOST)
    for each in standings:
        if lost := figures["lost_games"][each.player]:
            yield _tag("b", each.name) + _tag("span", f" loses to {lost['opponent']}:")
            yield _tag("pre", lost["command"])
