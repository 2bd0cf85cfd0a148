"""The tiles of the ground, and the parts of a .tmx file that uses them."""

from math import cos, sin, tau
from random import Random

from pen import *
from scenery import foliage, pumpkin, shadow

SIDE, COLUMNS = 30, 16
CORNERS = [(0, 0), (1, 0), (0, 1), (1, 1)]
WATER = "#6fb4c4"
TURF = dark(GRASS, 0.08)


def fill(colour):
    return flat(f"M-1 -1h{SIDE + 2}v{SIDE + 2}H-1Z", colour)


def banked(shape, colour):
    """Ground that lies a little lower than the grass."""
    return group(line(shape, dark(GRASS, 0.22), 3), flat(shape, dark(colour, 0.18)), y=-1.5) + group(flat(shape, colour), y=1.5)


def soil(shape):
    furrows = (line(f"M-5 {y}H35", dark(SOIL, 0.2), 4) + line(f"M-5 {y + 4}H35", light(SOIL, 0.12), 2) for y in (7, 22))
    return fill(SAND) + line(shape, dark(SOIL, 0.35), 2.4) + flat(shape, SOIL) + within(shape, *furrows)


# A terrain has a tile for each set of corners that it covers. It is one oval on each such corner, so neighbours meet.
TERRAINS = {
    "meadow": lambda shape: fill(TURF) + flat(shape, light(GRASS, 0.05)),
    "shade": lambda shape: fill(TURF) + flat(shape, dark(PINE, 0.3)),
    "road": lambda shape: banked(shape, SAND),
    "soil": soil,
    "water": lambda shape: banked(shape, WATER),
}
# How fast one walks on a terrain, next to grass.
SPEEDS = {"road": 1.2, "water": 0.5}


def tuft(x, y, colour):
    return line(f"M{x - 4} {y}l-2 -4M{x} {y}v-7M{x + 4} {y}l2 -5", colour, 1.6)


def flowers(colour, *places):
    petals = "".join(flat(oval(2.2 * cos(i * tau / 5), 2 * sin(i * tau / 5), 1.6), colour) for i in range(5))
    return "".join(group(petals, flat(oval(0, 0, 1.3), GOLD), x=x, y=y) for x, y in places)


def leaves(*falls):
    return "".join(group(flat("M-4 0Q0 -4 4 0Q0 4 -4 0Z", colour), x=x, y=y, turn=turn) for colour, x, y, turn in falls)


def vine(turn):
    leaf = solid("M0 0Q-3 -10 7 -10Q16 -8 12 -1Q6 3 0 0Z", LEAF, depth=1.5, edge=0.9, ink=dark(PINE))
    return group(line("M-14 2Q-7 -5 0 0T12 3q5 -5 0 -6", PINE, 1.6), leaf, x=14, y=18, turn=turn, scale=0.8)


DETAILS = {
    "tuft": [tuft(9, 12, dark(GRASS, 0.26)), tuft(20, 25, dark(GRASS, 0.26)), tuft(16, 17, light(GRASS, 0.3))],
    "flowers": [flowers(CREAM, (7, 9), (18, 13), (10, 20)), flowers("#f5b5c8", (12, 18), (22, 22))],
    "leaves": [leaves((ORANGE, 8, 9, 30), (GOLD, 22, 21, 120)), leaves((RED, 18, 11, 70))],
    "pebbles": [flat(oval(10, 10, 6, 2), dark(SAND, 0.12)) + flat(oval(22, 20, 3, 1.5), light(SAND, 0.4)),
                flat(oval(17, 18, 7, 2.2), light(SAND, 0.4)) + flat(oval(7, 8, 2.5, 1.5), dark(SAND, 0.12))],
    "vine": [vine(-15), vine(20)],
    "ripples": [solid("M15 15l9 -3A10 6 0 1 0 24 18Z", LEAF, depth=1, edge=0.6, ink=dark(WATER, 0.4)) + flowers("#f5b5c8", (11, 12)),
                line("M4 10q3 3 6 0q3 3 6 0M14 21q3 3 6 0q3 3 6 0", light(WATER, 0.5), 1.4)],
    "pumpkin": [group(shadow(19, 5), pumpkin(), x=15, y=25, scale=0.7)],
    "bush": [group(shadow(28, 8, 0, 18), foliage(Random(1), 0, 0, 23, 20, it), x=15, y=14, scale=0.5) for it in (PINE, "#d0603f")],
}


def ground():
    for name, paint in TERRAINS.items():
        for mask in range(16):
            ovals = (oval(x * SIDE, y * SIDE, 25, 21) for bit, (x, y) in enumerate(CORNERS) if mask >> bit & 1)
            yield (name, mask), paint("".join(ovals))
    for name, variants in DETAILS.items():
        yield from (((name, index), svg) for index, svg in enumerate(variants))


GROUND = {key: Picture((0, 0, SIDE, SIDE), svg) for key, svg in ground()}
GIDS = {key: gid for gid, key in enumerate(GROUND, 1)}


def mask(covers, column, row):
    """Which corners of a cell are covered. `covers` takes a corner's column and row."""
    return sum(covers(column + x, row + y) << bit for bit, (x, y) in enumerate(CORNERS))


def terrain(column, row, **covers):
    """The tile of the first of these terrains that touches a cell, or 0."""
    masks = ((name, mask(it, column, row)) for name, it in covers.items())
    return next((GIDS[it] for it in masks if it[1]), 0)


def detail(random, name):
    return GIDS[name, random.randrange(len(DETAILS[name]))]


def tile_set(name, first_gid, side, count, columns, properties=()):
    """`properties` has a gid, a name and a number for each."""
    described = (f'  <tile id="{gid - first_gid}"><properties><property name="{key}" type="float" value="{value}"/></properties></tile>\n'
                 for gid, key, value in properties)
    return (f' <tileset firstgid="{first_gid}" name="{name}" tilewidth="{side}" tileheight="{side}" tilecount="{count}" columns="{columns}">\n'
            f'  <image source="{name}.png" width="{side * columns}" height="{side * -(-count // columns)}"/>\n'
            f'{"".join(described)} </tileset>\n')


def speeds():
    """A tile has its terrain's speed if that covers at least half of it."""
    return [(GIDS[name, it], "speed", speed) for name, speed in SPEEDS.items() for it in range(16) if it.bit_count() >= 2]


def layer(name, size, gid_at):
    rows = ",\n".join(",".join(str(gid_at(column, row)) for column in range(size[0])) for row in range(size[1]))
    return f' <layer name="{name}" width="{size[0]}" height="{size[1]}">\n  <data encoding="csv">\n{rows}\n</data>\n </layer>\n'


def object_group(name, objects):
    """Each object is a dictionary of its attributes."""
    lines = ("  <object " + " ".join(f'{key}="{value}"' for key, value in it.items()) + "/>\n" for it in objects)
    return f' <objectgroup name="{name}">\n{"".join(lines)} </objectgroup>\n'


def document(size, side, *parts):
    return ('<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{size[0]}" height="{size[1]}" '
            f'tilewidth="{side}" tileheight="{side}">\n{"".join(parts)}</map>\n')
