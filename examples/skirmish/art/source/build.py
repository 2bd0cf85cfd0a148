"""Draws ../ground.png, and the sheet ../skirmish.png with its .plist, at two pixels a point.

    apt install librsvg2-bin python3-pil && python3 -B examples/skirmish/art/source/build.py
"""

import io
import plistlib
import subprocess
from pathlib import Path

from PIL import Image

import characters
import interface
import scenery

ART = Path(__file__).resolve().parent.parent
DENSITY, SHEET_SIDE, GAP = 2, 1024, 2


def render(picture):
    width, height = (round(side * picture.scale * DENSITY) for side in picture.box[2:])
    view = " ".join(map(str, picture.box))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view}">{picture.svg}</svg>'
    png = subprocess.run(["rsvg-convert"], input=svg.encode(), stdout=subprocess.PIPE, check=True).stdout
    return Image.open(io.BytesIO(png)).convert("RGBA")


def pack(images):
    """Trims the images and puts them on shelves, tallest first."""
    sheet, frames = Image.new("RGBA", (SHEET_SIDE, SHEET_SIDE)), {}
    x = y = next_shelf = GAP
    for name, image in sorted(images.items(), key=lambda item: item[1].getbbox()[1] - item[1].getbbox()[3]):
        left, top, right, bottom = image.getbbox()
        width, height = right - left, bottom - top
        if x + width + GAP > SHEET_SIDE:
            x, y = GAP, next_shelf
        next_shelf = max(next_shelf, y + height + GAP)
        assert next_shelf <= SHEET_SIDE, "the sheet is full"
        sheet.paste(image.crop((left, top, right, bottom)), (x, y))
        frames[f"{name}.png"] = {
            "frame": f"{{{{{x},{y}}},{{{width},{height}}}}}",
            "offset": f"{{{(left + right - image.width) / 2:g},{(image.height - top - bottom) / 2:g}}}",
            "rotated": False,
            "sourceSize": f"{{{image.width},{image.height}}}",
        }
        x += width + GAP
    return sheet, frames


def main():
    pictures = [*characters.frames(), *scenery.frames(), *interface.frames()]
    sheet, frames = pack({name: render(picture) for name, picture in pictures})
    sheet.save(ART / "skirmish.png", optimize=True)
    metadata = {"format": 2, "size": f"{{{SHEET_SIDE},{SHEET_SIDE}}}", "textureFileName": "skirmish.png"}
    (ART / "skirmish.plist").write_bytes(plistlib.dumps({"frames": frames, "metadata": metadata}))
    render(scenery.ground()).convert("RGB").save(ART / "ground.png", optimize=True)


if __name__ == "__main__":
    main()
