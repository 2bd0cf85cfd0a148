"""Draws the sheet ../skirmish.png with its .plist, and the map ../field.tmx with its two tile sets.

    apt install librsvg2-bin python3-pil && python3 -B examples/skirmish/art/source/build.py
"""

from pathlib import Path

import characters
import field
import interface
import scenery
import tiles
from files import grid, render, sheet

ART = Path(__file__).resolve().parent.parent
DENSITY = 2


def main():
    pictures = [*characters.frames(), *scenery.frames(), *interface.frames()]
    texture, plist = sheet({name: render(picture, DENSITY) for name, picture in pictures}, 1024, "skirmish.png")
    texture.save(ART / "skirmish.png", optimize=True)
    (ART / "skirmish.plist").write_bytes(plist)

    for name, pictures, columns in [("ground", tiles.GROUND, tiles.COLUMNS), ("props", field.PROPS, field.PROP_COLUMNS)]:
        grid([render(it, DENSITY) for it in pictures.values()], columns).save(ART / f"{name}.png", optimize=True)
    (ART / "field.tmx").write_text(field.tmx(DENSITY))


if __name__ == "__main__":
    main()
