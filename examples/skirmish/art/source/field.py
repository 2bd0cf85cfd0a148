"""The map of the clearing: three layers of tiles, and the props that stand on them."""

from math import sin
from random import Random

from pen import *
from scenery import PROP, bush, fence, oak, pine, rock, scarecrow, stump, toadstool
from tiles import COLUMNS, GIDS, GROUND, SIDE, detail, document, layer, mask, object_group, speeds, terrain, tile_set

SIZE, PROP_COLUMNS = (32, 18), 4
RUST, LIME = "#d0603f", "#a9b545"
OAKS = {"orange": ORANGE, "gold": GOLD, "rust": RUST, "lime": LIME, "far orange": dark(ORANGE, 0.35), "far rust": dark(RUST, 0.35)}
PROPS = {name: Picture(PROP, svg) for name, svg in {
    **{name: oak(Random(name), colour) for name, colour in OAKS.items()},
    "pine": group(pine(PINE), scale=0.95), "far pine": group(pine(dark(PINE, 0.3)), scale=0.95),
    "bush": bush(Random(1), PINE), "light bush": bush(Random(2), LEAF), "rust bush": bush(Random(3), RUST),
    "fence": fence(-45, 0, 4), "scarecrow": scarecrow(), "rock": rock(), "stump": stump(),
    "toadstools": toadstool() + group(toadstool(), x=14, y=4, scale=0.7),
}.items()}


def in_oval(x, y, rx, ry):
    return lambda column, row: ((column - x) / rx) ** 2 + ((row - y) / ry) ** 2 <= 1


def road(column, row):
    return in_oval(16, 11, 5.8, 3.2)(column, row) or abs(row - 10.8 - 0.6 * sin((column - 16) / 4.5)) < 1.1


def water(column, row):
    return any(pond(column, row) for pond in PONDS)


PONDS = [in_oval(6.4, 14.2, 2.9, 1.35), in_oval(22.7, 6.7, 2.4, 1)]
soil, meadow = in_oval(16, 11, 3.2, 1.5), in_oval(16, 11, 14, 5.8)


def shade(column, row):
    return row <= 3


def details(random, column, row):
    luck = random.random()
    for name, covers, share in [("vine", soil, 0.75), ("ripples", water, 0.9), ("pebbles", road, 0.6)]:
        if corners := mask(covers, column, row):
            return detail(random, name) if corners == 15 and luck < share else 0
    if 4 <= row <= 6 and luck > 0.2 * row - 0.3:
        return detail(random, "leaves")
    return 0 if row < 4 or luck > 0.32 else detail(random, "flowers" if luck < 0.05 else "tuft")


def props(random):
    """Each one's name, and where its foot is."""
    rows = [(46, ["far orange", "far pine", "far rust"]), (86, ["far rust", "gold", "far pine", "far orange", "pine"]),
            (122, ["pine", "lime", "orange", "pine", "gold", "rust"])]
    for row, (y, names) in enumerate(rows):
        for index, x in enumerate(range(-10 + 37 * (row % 2), 1000, 76)):
            bend = ((x - 480) / 480) ** 2 * 30 - 8
            yield names[index % len(names)], x + random.uniform(-10, 10), y + random.uniform(-6, 6) + bend
    yield from [("fence", 300, 148), ("fence", 650, 148), ("scarecrow", 790, 205), ("stump", 72, 215), ("rock", 890, 195), ("rock", 340, 490),
                ("toadstools", 150, 176), ("toadstools", 600, 476), ("bush", 20, 522), ("light bush", 96, 558), ("rust bush", 16, 570),
                ("bush", 176, 578), ("bush", 950, 518), ("bush", 800, 576), ("rust bush", 872, 556), ("light bush", 948, 568)]


def tmx(density):
    random, first_prop = Random(7), len(GROUND) + 1
    left, top, side, _ = PROP
    # Tiled places a tile object by its bottom left corner.
    objects = [dict(gid=first_prop + list(PROPS).index(name), x=round((x + left) * density), y=round((y + top + side) * density),
                    width=side * density, height=side * density) for name, x, y in props(random)]
    return document(
        SIZE, SIDE * density,
        tile_set("ground", 1, SIDE * density, len(GROUND), COLUMNS, speeds()),
        tile_set("props", first_prop, side * density, len(PROPS), PROP_COLUMNS),
        layer("grass", SIZE, lambda *cell: terrain(*cell, shade=shade, meadow=meadow) or GIDS["meadow", 0]),
        layer("paths", SIZE, lambda *cell: terrain(*cell, soil=soil, road=road, water=water)),
        layer("details", SIZE, lambda *cell: details(random, *cell)),
        object_group("props", objects),
    )
