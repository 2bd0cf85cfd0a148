"""Turns pictures into images, sprite sheets and tile sets."""

import io
import plistlib
import subprocess

from PIL import Image

GAP = 2


def render(picture, density):
    """`density` is in pixels a point."""
    width, height = (round(side * picture.scale * density) for side in picture.box[2:])
    view = " ".join(map(str, picture.box))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view}">{picture.svg}</svg>'
    png = subprocess.run(["rsvg-convert"], input=svg.encode(), stdout=subprocess.PIPE, check=True).stdout
    return Image.open(io.BytesIO(png)).convert("RGBA")


def sheet(images, side, texture_name):
    """Trims the images and puts them on shelves, tallest first. Gives the texture and its .plist."""
    texture, frames = Image.new("RGBA", (side, side)), {}
    x = y = next_shelf = GAP
    for name, image in sorted(images.items(), key=lambda item: item[1].getbbox()[1] - item[1].getbbox()[3]):
        left, top, right, bottom = image.getbbox()
        width, height = right - left, bottom - top
        if x + width + GAP > side:
            x, y = GAP, next_shelf
        next_shelf = max(next_shelf, y + height + GAP)
        assert next_shelf <= side, "the sheet is full"
        texture.paste(image.crop((left, top, right, bottom)), (x, y))
        frames[f"{name}.png"] = {
            "frame": f"{{{{{x},{y}}},{{{width},{height}}}}}",
            "offset": f"{{{(left + right - image.width) / 2:g},{(image.height - top - bottom) / 2:g}}}",
            "rotated": False,
            "sourceSize": f"{{{image.width},{image.height}}}",
        }
        x += width + GAP
    metadata = {"format": 2, "size": f"{{{side},{side}}}", "textureFileName": texture_name}
    return texture, plistlib.dumps({"frames": frames, "metadata": metadata})


def grid(images, columns):
    """Lays images of one size out in rows."""
    width, height = images[0].size
    whole = Image.new("RGBA", (width * columns, height * -(-len(images) // columns)))
    for index, image in enumerate(images):
        whole.paste(image, (index % columns * width, index // columns * height))
    return whole
