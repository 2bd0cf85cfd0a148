"""The palette, and SVG shapes that shade themselves. Units are points, with y down."""

from collections import namedtuple
from itertools import count

INK = "#33223b"
CREAM, WHITE = "#fdf0d0", "#ffffff"
SKIN, BLUSH = "#fbc9a0", "#f08f7e"
STEEL, GOLD, WOOD, LEATHER = "#c3d0e0", "#f6bd45", "#a9693e", "#7a4a3a"
RED, ORANGE, BLUE, VIOLET = "#dc4a48", "#f58a2e", "#4a7fd6", "#8660cc"
GOBLIN, OGRE, LEAF, PINE = "#a9d64f", "#7fa9b3", "#5d9e48", "#33705a"
GRASS, SAND, SOIL, STONE = "#79ab58", "#dcbc7f", "#9a6a48", "#a3a3b3"

# `box` is the untrimmed left, top, width and height, and `scale` enlarges it all.
Picture = namedtuple("Picture", "box svg scale", defaults=[1])

_clips = count()


def mix(a, b, share):
    channels = (int(a[i:i + 2], 16) * (1 - share) + int(b[i:i + 2], 16) * share for i in (1, 3, 5))
    return "#" + "".join(f"{round(channel):02x}" for channel in channels)


def dark(colour, share=0.26):
    return mix(colour, "#43285e", share)


def light(colour, share=0.36):
    return mix(colour, "#fffbe0", share)


def oval(x, y, rx, ry=None):
    ry = ry or rx
    return f"M{x - rx} {y}a{rx} {ry} 0 1 0 {2 * rx} 0a{rx} {ry} 0 1 0 {-2 * rx} 0Z"


def box(x, y, width, height, r):
    turn = f"a{r} {r} 0 0 1"
    across, down = width - 2 * r, height - 2 * r
    return (f"M{x + r} {y}h{across}{turn} {r} {r}v{down}{turn} {-r} {r}"
            f"h{-across}{turn} {-r} {-r}v{-down}{turn} {r} {-r}Z")


def flat(path, colour, opacity=1):
    return f'<path d="{path}" fill="{colour}" opacity="{opacity}"/>'


def line(path, colour=INK, width=1.6):
    return (f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
            'stroke-linecap="round" stroke-linejoin="round"/>')


def group(*parts, x=0, y=0, turn=0, scale=1, opacity=1):
    transform = f"translate({x} {y}) rotate({turn}) scale({scale})"
    return f'<g transform="{transform}" opacity="{opacity}">{"".join(parts)}</g>'


def within(path, *parts):
    name = f"clip{next(_clips)}"
    return (f'<clipPath id="{name}"><path d="{path}"/></clipPath>'
            f'<g clip-path="url(#{name})">{"".join(parts)}</g>')


def solid(path, colour, *marks, depth=3, edge=1.7, ink=INK):
    """An inked shape that is lit from above, with `marks` painted on it."""
    lit = within(path, flat(path, light(colour)), group(flat(path, colour), y=depth * 1.5))
    shaded = within(path, group(lit, x=depth * 0.3, y=-depth), *marks)
    return line(path, ink, edge * 2) + flat(path, dark(colour)) + shaded


def rod(path, colour, width):
    """An inked stroke."""
    return line(path, INK, width + 3.2) + line(path, colour, width)
