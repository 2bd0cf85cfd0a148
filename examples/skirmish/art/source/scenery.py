"""What stands in the clearing."""

from math import cos, sin, tau

from pen import *

SHADE = "#27324a"
PROP = (-60, -108, 120, 120)  # field.rs has the anchor point that goes with it.


def blob(random, x, y, rx, ry, lobes, wobble=0.08, puff=0.6):
    """A scalloped oval."""
    turns = [(i + random.uniform(-0.2, 0.2)) / lobes * tau for i in range(lobes)]
    reaches = [1 + random.uniform(-wobble, wobble) for _ in turns]
    points = [(x + rx * r * cos(a), y + ry * r * sin(a)) for a, r in zip(turns, reaches)]
    path = "M{:.1f} {:.1f}".format(*points[-1])
    for (ax, ay), (bx, by) in zip(points[-1:] + points, points):
        radius = ((bx - ax) ** 2 + (by - ay) ** 2) ** 0.5 * puff
        path += f"A{radius:.1f} {radius:.1f} 0 0 1 {bx:.1f} {by:.1f}"
    return path + "Z"


def shadow(rx, ry, x=0, y=0):
    return flat(oval(x, y, rx, ry), SHADE, 0.25)


def foliage(random, x, y, rx, ry, colour):
    spots = [(x + random.uniform(-0.65, 0.65) * rx, y + random.uniform(-0.5, 0.5) * ry) for _ in range(6)]
    marks = (line(f"M{a:.0f} {b:.0f}q4 5 8 0", dark(colour, 0.2), 1.8) for a, b in spots)
    return solid(blob(random, x, y, rx, ry, 10), colour, *marks, depth=ry * 0.26, ink=dark(colour, 0.75))


def oak(random, colour):
    return "".join([
        shadow(46, 11), solid("M-13 2Q-6 -10 -8 -44H8Q6 -10 14 2Q0 7 -13 2Z", LEATHER, line("M-2 -2V-14M3 -12V-24", dark(LEATHER, 0.5), 1.3)),
        foliage(random, 0, -56, 46, 29, dark(colour, 0.1)), foliage(random, -2, -80, 32, 23, colour),
    ])


def pine(colour):
    def tier(y, w):
        path = f"M0 {y - 46}Q{w * 0.4} {y - 18} {w} {y - 3}Q{w * 0.7} {y + 5} {w * 0.4} {y}Q0 {y + 11} {-w * 0.4} {y}Q{-w * 0.7} {y + 5} {-w} {y - 3}Q{-w * 0.4} {y - 18} 0 {y - 46}Z"
        return solid(path, colour, depth=6, ink=dark(colour, 0.75))

    return shadow(34, 11) + solid(box(-6, -20, 12, 22, 3), LEATHER) + tier(-18, 38) + tier(-42, 30) + tier(-64, 21)


def pumpkin():
    ribs = line("M-4 -22Q-13 -11 -6 1M4 -22Q13 -11 6 1", dark(ORANGE, 0.35), 1.3)
    return "".join([
        solid("M0 -21C-21 -29 -23 3 -5 0Q0 2 5 0C23 3 21 -29 0 -21Z", ORANGE, ribs, line("M-13 -14q1 -4 4 -5", CREAM, 1.5)),
        solid("M1 -22Q8 -31 14 -25Q8 -19 1 -22Z", LEAF, depth=1, edge=1.1), rod("M0 -21Q0 -26 -3 -28", PINE, 2.6),
    ])


def scarecrow():
    straw = "M-30 -47l-9 -3l5 5l-6 3l7 1l-3 5l7 -4ZM30 -47l9 -3l-5 5l6 3l-7 1l3 5l-7 -4ZM-10 -24l-1 9l5 -4l3 6l4 -6l5 5l1 -5l4 3l-1 -8Z"
    return "".join([
        shadow(17, 6), rod("M0 0V-40", WOOD, 4), solid(straw, GOLD, depth=1, edge=1.2),
        solid("M-30 -50H30V-39L12 -38L13 -22H-13L-12 -38L-30 -39Z", "#5f9bb0", flat("M2 -34h7v7h-7Z", RED), line("M-2 -48V-22", dark(BLUE, 0.6), 1)),
        solid(oval(0, -60, 12, 11), SAND, line("M-7 -62l4 4m0 -4l-4 4M3 -62l4 4m0 -4l-4 4M-5 -54q5 3 10 0", width=1.2)),
        solid("M-21 -65L-10 -70Q-8 -84 2 -83Q9 -81 10 -71L21 -68Q0 -62 -21 -65Z", WOOD, line("M-10 -71Q0 -69 10 -72", RED, 3), depth=2),
    ])


def rock():
    return "".join([
        shadow(30, 8, 2), solid("M-23 0L-20 -16L-7 -27L10 -24L20 -10L19 1Q0 5 -23 0Z", STONE, line("M-7 -26L-3 -13L9 -9", dark(STONE), 1.3), depth=5),
        solid("M12 3L15 -7L24 -9L30 -2L28 4Z", STONE),
    ])


def toadstool():
    spots = (flat(oval(x, y, 1.5), CREAM) for x, y in [(-4, -9), (2, -12), (5, -8)])
    return solid(box(-2, -7, 4, 7, 1.5), CREAM, depth=1, edge=1.1) + solid("M-8 -6C-8 -17 8 -17 8 -6Q0 -4 -8 -6Z", RED, *spots, depth=1.5, edge=1.2)


def stump():
    return "".join([
        shadow(26, 8), solid("M-15 -20H15Q15 -6 22 1Q12 2 9 0Q2 7 -6 1Q-12 4 -22 0Q-15 -6 -15 -20Z", LEATHER, line("M-7 -12V-4M6 -11V-5", dark(LEATHER, 0.5), 1.2)),
        solid(oval(0, -20, 15, 6), SAND, line(oval(0, -20, 8, 2.8), WOOD, 1), depth=0), group(toadstool(), x=24, y=6),
    ])


def fence(x, y, posts):
    rails = (rod(f"M{x - 8} {y - h}l{posts * 30 - 14} 1", dark(WOOD, 0.1), 3.5) for h in (9, 20))
    pickets = (shadow(9, 3, x + i * 30, y + 1) + solid(f"M{x + i * 30 - 4} {y}v-25l4 -5l4 5v25Z", light(WOOD, 0.2), depth=2, edge=1.4)
               for i in range(posts))
    return "".join([*rails, *pickets])


def bush(random, colour):
    return shadow(52, 11) + foliage(random, 0, -24, 44, 27, colour)


def frames():
    yield "pumpkin", Picture((-22, -36, 44, 40), pumpkin())
    yield "shadow", Picture((-22, -8, 44, 16), shadow(21, 7))
