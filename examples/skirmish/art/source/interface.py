"""The logo, panels, bars, missiles and effects."""

from math import cos, sin, tau

from pen import *

S = "M33 7C22 -5 0 0 2 14C4 28 33 22 34 38C34 54 9 55 0 44"
I = "M2 0V50"
LETTERS = [(S, 58), ("M2 0V50M32 0L4 27M15 19L35 50", 59), (I, 28), ("M2 50V1H16C38 1 38 27 16 27H3M17 28L34 50", 58),
           ("M2 50V0L23 32L44 0V50", 70), (I, 27), (S, 58), ("M2 0V50M34 0V50M2 26H34", 36)]


def logo():
    def word(colour, width, y=0):
        x, letters = -197, []
        for index, (path, advance) in enumerate(LETTERS):
            middle = x + advance / 2
            letters.append(group(line(path, colour, width), x=x, y=y - 34 + (middle / 55) ** 2 + index % 2 * 3, turn=middle / 32))
            x += advance
        return "".join(letters)

    return "".join([word(INK, 31, 8), word(INK, 31), word(dark(RED, 0.2), 19, 7), word(ORANGE, 19, 2), word(GOLD, 16, -1), word(light(GOLD, 0.6), 4, -4)])


def panel():
    nails = (solid(oval(x, y, 2), GOLD, depth=1, edge=0.9) for x in (9, 55) for y in (9, 54))
    return "".join([solid(box(2, 2, 60, 60, 12), WOOD, depth=2.5, edge=2), solid(box(10, 10, 44, 43, 8), "#4d3552", depth=0, edge=1.2), *nails])


def star(points, outer, inner):
    corners = ((inner if i % 2 else outer, i / points / 2 * tau) for i in range(points * 2))
    return "M" + "L".join(f"{r * sin(a):.1f} {-r * cos(a):.1f}" for r, a in corners) + "Z"


def frames():
    def centred(width, height, *parts):
        return Picture((-width / 2, -height / 2, width, height), "".join(parts))

    yield "logo", centred(460, 130, logo())
    yield "panel", Picture((0, 0, 64, 64), panel())
    yield "button", Picture((0, 0, 56, 56), solid(box(2, 2, 52, 52, 15), RED, depth=4, edge=2))
    yield "disc", centred(56, 56, flat(oval(0, 0, 26), "#a8d4de"))
    yield "ring", centred(64, 64, rod(oval(0, 0, 27), GOLD, 3), line("M-22 -15A27 27 0 0 1 0 -27", CREAM, 1.4))
    yield "home", centred(48, 48, solid(oval(0, 0, 20), WOOD), solid("M0 -11L12 0H8V9H3V2H-3V9H-8V0H-12Z", CREAM, depth=1, edge=1.2))
    yield "pause", centred(48, 48, solid(oval(0, 0, 20), WOOD), *(solid(box(x, -9, 5.5, 18, 1), CREAM, depth=1, edge=1.2) for x in (-8.5, 3)))
    yield "bar", centred(40, 8, flat(box(-20, -4, 40, 8, 4), INK))
    yield "bar_fill", centred(36, 5, flat(box(-18, -2.5, 36, 5, 2.5), "#cfcfcf"), flat(box(-17, -2.5, 34, 3, 1.5), WHITE))
    yield "marker", centred(52, 28, line(oval(0, 0, 22, 10), WHITE, 3), flat(oval(0, 0, 5, 2.5), WHITE))
    yield "arrow", centred(40, 14, rod("M-14 0H10", SAND, 1.4), solid("M9 -4L17 0L9 4Z", STEEL, depth=1, edge=1.1),
                           solid("M-17 -4H-12L-8 0L-12 4H-17L-14 0Z", RED, depth=1, edge=1))
    yield "bolt", centred(56, 28, flat("M12 -12Q-6 -10 -27 0Q-6 10 12 12A12 12 0 0 0 12 -12Z", "#6fe0ee", 0.55),
                          flat("M12 -8Q0 -7 -14 0Q0 7 12 8A8 8 0 0 0 12 -8Z", "#9df0f5"), flat(oval(12, 0, 5), WHITE))
    yield "blast", centred(120, 72, flat(oval(0, 0, 56, 32), "#6fe0ee", 0.35), line(oval(0, 0, 56, 32), "#d5fbfd", 4))
    yield "spark", centred(44, 44, solid(star(7, 18, 8), GOLD, flat(star(7, 12, 5), WHITE), depth=0, edge=1, ink=RED))
    yield "cloud", centred(28, 28, solid(oval(0, 0, 12), CREAM, depth=3, edge=0.8, ink=dark(CREAM, 0.5)))
    yield "twinkle", centred(24, 24, flat(star(4, 11, 3.5), WHITE))
    yield "leaf", centred(20, 20, solid("M-8 8Q-8 -8 8 -8Q8 8 -8 8Z", WHITE, line("M-6 6L3 -3", dark(WHITE), 1), depth=1.5, edge=0.8))
