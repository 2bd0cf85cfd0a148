"""A dialog with a timeline, as a .csb file of Cocos Studio's.

The file is FlatBuffers. A table is a dictionary from the field numbers in src/kit/studio/schema.rs.
"""

import struct
import zlib

FONT = {0: "Ubuntu-Light.ttf"}
BACK_OUT = {0: 26}


def inline(value):
    """The bytes of a value that lies in its table: a number, a tuple of floats or a colour."""
    match value:
        case int(): return struct.pack("<i", value)
        case float(): return struct.pack("<f", value)
        case tuple(): return struct.pack(f"<{len(value)}f", *value)
        case bytes(): return value


def write(out, value, referrer):
    """Appends a string, a list or a table, and points the offset at `referrer` to it."""
    members = []
    if isinstance(value, dict):
        members, places, size = value.values(), [0] * (max(value) + 1), 4
        for field, member in value.items():
            places[field], size = size, size + len(inline(member) or bytes(4))
        vtable = struct.pack(f"<{len(places) + 2}H", 2 * len(places) + 4, size, *places)
        out += bytes(-len(vtable) % 4) + vtable
        head = struct.pack("<i", len(vtable))
    elif isinstance(value, list):
        members, head = value, struct.pack("<I", len(value))
    else:
        head = struct.pack("<I", len(value)) + value.encode() + bytes(4 - len(value) % 4)
    struct.pack_into("<I", out, referrer, len(out) - referrer)
    out += head
    later = []
    for member in members:
        if inline(member) is None:
            later.append((member, len(out)))
        out += inline(member) or bytes(4)
    for member, place in later:
        write(out, member, place)


def argb(r, g, b):
    return bytes([255, r, g, b])


def tag(name):
    return zlib.crc32(name.encode()) >> 1


def node(kind, name, position, size, own, *children):
    common = {0: name, 1: tag(name), 7: position, 9: (0.5, 0.5), 11: size, 15: kind == "Button"}
    return {0: kind, 1: list(children), 2: {0: {0: common, **own}}}


def pop(name, start):
    """A track that grows a node from nothing."""
    keys = [{0: 0, 2: (0, 0)}] * (start > 0) + [{0: start, 2: (0, 0), 3: BACK_OUT}, {0: start + 20, 2: (1, 1)}]
    return {0: "Scale", 1: tag(name), 2: [{1: key} for key in keys]}


def csb():
    dialog = node(
        "ImageView", "Dialog", (320, 190), (340, 270), {1: {0: "panel.png"}, 2: (22, 22, 20, 20), 3: (340, 270), 4: True},
        node("Text", "Title", (170, 226), (0, 0), {1: FONT, 3: 34, 4: "Victory!"}),
        *(node("Sprite", f"Medal{index}", (85 + 85 * index, y), (84, 84), {1: {0: "medal.png"}}) for index, y in enumerate([150, 162, 150])),
        node("TextBMFont", "Score", (170, 80), (0, 0), {1: {0: "score.fnt"}, 2: "0"}),
        node("Button", "Again", (170, 8), (160, 52),
             {1: {0: "red_button.png"}, 4: FONT, 5: "Again", 7: 26, 8: argb(253, 240, 208), 9: (20, 20, 16, 16), 10: (160, 52), 11: True}),
    )
    root = {0: "Node", 1: [dialog], 2: {0: {0: "Scene", 11: (640, 360)}}}
    tracks = [pop("Dialog", 0), *(pop(f"Medal{index}", 20 + 12 * index) for index in range(3))]
    out = bytearray(4)
    write(out, {0: "2.1.0.0", 3: root, 4: {0: 64, 1: 1.0, 2: tracks}, 5: [{0: "open", 1: 0, 2: 64}]}, 0)
    return bytes(out)
