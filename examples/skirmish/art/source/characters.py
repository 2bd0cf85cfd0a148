"""Legs, bodies, heads and weapons. Each faces right, with its joint at the origin."""

from math import cos, sin, tau

from pen import *

# figure.rs has the anchor points that go with these.
LEGS, BODY, HEAD, WEAPON = (-24, -21, 48, 24), (-30, -36, 60, 40), (-35, -63, 70, 70), (-20, -56, 40, 80)
FACE = "M-18 -17C-18 -39 19 -39 19 -17C20 -4 11 0 1 0C-10 0 -18 -5 -18 -17Z"
TUNIC = "M-10 -26Q0 -30 10 -26Q15 -14 14 -2Q0 3 -14 -2Q-15 -14 -10 -26Z"


def legs(cloth, boot, phase=None):
    def leg(hip, angle, shade):
        swing, lift = (0, 0) if phase is None else (7 * cos(angle), max(0, -5 * sin(angle)))
        x, y = hip + swing, -lift
        foot = solid("M-4 -7H3Q9 -5 8 -1H-4Z", shade(boot), depth=1.5)
        return rod(f"M{hip} -15L{x} {y - 6}", shade(cloth), 6) + group(foot, x=x, y=y, turn=-swing * 1.5)

    angle = (phase or 0) * tau
    return leg(5, angle + tau / 2, dark) + leg(-6, angle, lambda colour: colour)


def eyes(hurt, y=-15, white=None):
    if hurt:
        return line(f"M-4 {y - 3}l5 3l-5 3M15 {y - 3}l-5 3l5 3", width=2)
    if white:
        return "".join(solid(oval(x, y, 3.8, 4), white, flat(oval(x + 1.2, y + 0.4, 1.8, 2.4), INK), depth=0, edge=1)
                       for x in (-1, 12))
    return "".join(flat(oval(x, y, 2.3, 3.3), INK) + flat(oval(x + 0.7, y - 1.3, 0.9), WHITE) for x in (-1, 12))


def cheeks():
    return flat(oval(-7, -9, 3.6, 2.3), BLUSH, 0.7) + flat(oval(17, -9, 2.6, 2.3), BLUSH, 0.7)


def belt(y=-10):
    return flat(f"M-22 {y - 1}Q0 {y + 3} 22 {y - 1}v4.5Q0 {y + 7.5} -22 {y + 3.5}Z", LEATHER) + solid(
        box(1, y + 0.7, 5, 5, 1), GOLD, depth=1, edge=0.8)


def hand(colour):
    return solid(oval(0, 0, 4.3), colour, depth=1.5, edge=1.5)


def knight_head(hurt):
    helmet = "M-20 -8C-26 -46 24 -46 21 -22L-7 -22Q-10 -22 -10 -18V-3Q-17 -2 -20 -8Z"
    return "".join([
        solid("M2 -39C5 -57 -18 -60 -25 -47Q-27 -40 -32 -37Q-24 -34 -20 -40Q-19 -35 -14 -36Q-9 -44 -4 -37Z", RED,
              line("M-3 -44Q-12 -55 -21 -44", dark(RED), 1.2)),
        solid(FACE, SKIN, cheeks()), eyes(hurt),
        solid(helmet, STEEL, line("M-13 -32Q-9 -36 -4 -37", WHITE, 2), flat(oval(-15, -10, 1.3), dark(STEEL, 0.6))),
        solid("M-15 -27Q4 -31 22 -27L23 -22Q4 -25 -15 -21Z", GOLD, depth=1.3, edge=1.4),
        solid(box(-5, -43, 8, 5, 2), GOLD, depth=1, edge=1.4),
        solid("M6 -9Q0 -11 -3 -6Q-5 -4 -8 -6Q-5 3 6 -4Q17 3 21 -6Q18 -4 16 -6Q12 -11 6 -9Z", ORANGE, depth=1.4, edge=1.2),
        solid(oval(6, -10.5, 3, 2.4), BLUSH, depth=0.8, edge=0.9),
    ])


def knight_body():
    shield = "M-24 -22Q-15 -26 -6 -22Q-5 -7 -15 -1Q-25 -7 -24 -22Z"
    return "".join([
        solid(TUNIC, BLUE, belt()), solid(oval(12, -20, 5.5, 5), STEEL, depth=2),
        solid(shield, BLUE, line(shield, GOLD, 4), flat("M-15 -20l4 7l-4 7l-4 -7Z", CREAM), depth=2),
    ])


def sword():
    return "".join([
        solid("M-4 -8V-35L0 -43L4 -35V-8Z", "#e9f1f8", flat("M0 -44H5V0H0Z", dark(STEEL, 0.15)), depth=0),
        rod("M0 -6V6", LEATHER, 3), rod("M-7 -7H7", GOLD, 3), hand(STEEL),
    ])


def archer_head(hurt):
    hood = "M-21 -8Q-25 -22 -22 -31Q-26 -35 -31 -34Q-23 -47 -2 -42C18 -41 25 -25 22 -12Q19 2 0 2Q-16 2 -21 -8Z"
    face = "M-12 -16C-12 -36 20 -36 19 -16C19 -5 12 -1 4 -1C-5 -1 -12 -6 -12 -16Z"
    fringe = solid("M-16 -10V-36H24V-16Q15 -19 11 -26Q6 -20 -1 -21L1 -25Q-8 -20 -10 -10Z", GOLD, depth=1.5, edge=0.9)
    mouth = flat(oval(6, -6, 2.2, 2.6), INK) if hurt else line("M2 -7Q6 -3.5 10 -7.5", width=1.4)
    return "".join([
        group(solid("M0 0Q-8 -10 0 -22Q7 -10 0 0Z", CREAM, line("M0 0V-15", dark(CREAM), 1), depth=1, edge=1.4),
              x=-6, y=-37, turn=-18),
        solid(hood, RED), solid(face, SKIN, cheeks(), fringe, depth=2, edge=1.3), eyes(hurt, -14), mouth,
        *(solid(oval(x, y, r), GOLD, depth=1.2, edge=1.2) for x, y, r in [(-12, 2, 3), (-11, -3, 3.8)]),
    ])


def archer_body():
    return "".join([
        solid("M-8 -27Q-20 -17 -23 -1Q-12 3 0 -2Z", dark(RED, 0.15)),
        group(*(rod(f"M{x} -10v-6", CREAM, 2) for x in (-2, 2)), solid(box(-4, -10, 8, 18, 2), WOOD, depth=1.5),
              x=-15, y=-15, turn=-40),
        solid(TUNIC, "#e8cf9c", line("M-10 -22L10 -8", LEATHER, 3), belt()),
        solid("M-13 -26H13Q14 -18 3 -16Q-13 -16 -13 -26Z", RED, depth=1.5, edge=1.3),
    ])


def bow():
    limbs = rod("M-8 -25Q-7 -20 -2 -17Q9 -2 -2 13Q-7 16 -8 21", WOOD, 3.2) + line("M0 -14Q3 -9 3.5 -6", light(WOOD), 1.1)
    return rod("M-6 0H4", SKIN, 4) + group(line("M-7 -22V18", CREAM, 1.3), limbs, group(hand(SKIN), x=3), x=5)


def wizard_head(hurt):
    beard = "M-16 -15Q-8 -6 5 -9Q15 -7 20 -14Q23 -2 14 2Q11 5 6 5Q-18 4 -16 -15Z"
    return "".join([
        solid(FACE, SKIN), eyes(hurt, -16), solid(beard, "#f4f1f7", line("M-7 -3q1 3 3 4M14 -4q0 2 -2 4", dark(WHITE), 1), depth=2),
        solid("M6 -9Q-2 -11 -5 -3Q2 -2 6 -6Q11 -2 17 -4Q14 -11 6 -9Z", WHITE, depth=1, edge=0.9),
        solid(oval(6.5, -11, 3.6, 3), BLUSH, depth=1, edge=1),
        solid("M-27 -23Q-20 -33 0 -33Q22 -34 29 -26Q24 -21 2 -23Q-18 -18 -27 -23Z", VIOLET, depth=2),
        solid("M-16 -29Q-11 -40 -10 -48Q-16 -48 -22 -43Q-19 -60 -3 -59Q7 -56 16 -30Q0 -26 -16 -29Z", VIOLET,
              flat("M-20 -35Q0 -31 20 -37V-20H-20Z", GOLD),
              flat("M0 -50l1.5 3.5l3.5 1.5l-3.5 1.5l-1.5 3.5l-1.5 -3.5l-3.5 -1.5l3.5 -1.5Z", CREAM)),
        rod("M-5 -21.5l6 .5M10 -21.5l6 -.5", WHITE, 1.2),
    ])


def wizard_body():
    robe = "M-10 -26Q0 -30 10 -26Q15 -12 17 0Q0 4 -17 0Q-15 -12 -10 -26Z"
    return "".join([
        solid(robe, VIOLET, line("M-18 -1Q0 3 18 -1M5 -20V1", GOLD, 3)),
        solid("M-5 -22H14Q13 -11 5 -7Q-3 -12 -5 -22Z", "#f4f1f7", depth=2, edge=1.3),
        solid(oval(-14, -10, 3.6), SKIN, depth=1.2, edge=1.4), solid("M-9 -24Q-18 -21 -19 -12L-9 -11Z", VIOLET, depth=1.5, edge=1.4),
    ])


def staff():
    return "".join([
        flat(oval(2, -39, 12), "#9df0f5", 0.3), rod("M0 16L1 -12Q3 -20 1 -28", WOOD, 3),
        solid(oval(2, -39, 6.5), "#6fe0ee", flat(oval(0, -41.5, 2), WHITE), depth=2),
        rod("M-5 -35Q1 -25 9 -35", WOOD, 2.2), hand(SKIN),
    ])


def goblin_head(hurt):
    def ear(path, hollow):
        return solid(path, GOBLIN, flat(hollow, BLUSH), depth=2)

    grin = "M-5 -8Q6 -5 16 -9Q13 -1 6 -1.5Q-2 -1 -5 -8Z"
    mouth = flat(oval(6, -5, 4, 3), INK) if hurt else solid(grin, INK, flat("M-3 -9l3 5l3 -5ZM8 -9l3 5l3 -6Z", WHITE), depth=0, edge=0.7)
    return "".join([
        ear("M14 -22Q24 -29 32 -28Q29 -14 16 -11Z", "M18 -19L28 -25Q25 -17 18 -14Z"),
        solid("M-8 -30L-11 -41L-3 -36L0 -45L4 -36L10 -40L9 -29Z", RED, depth=1.5),
        solid("M-19 -15C-19 -38 20 -38 20 -15C20 -3 11 1 1 1C-10 1 -19 -4 -19 -15Z", GOBLIN,
              flat("M-20 -23Q0 -22 22 -25V-12Q8 -9 6 -13Q0 -8 -20 -13Z", "#5a4470")),
        ear("M-14 -21Q-23 -29 -33 -28Q-30 -12 -15 -9Z", "M-17 -18L-28 -24Q-25 -15 -17 -13Z"),
        eyes(hurt, -17, CREAM).replace(INK, CREAM) if hurt else eyes(hurt, -17, CREAM) + line("M-6 -23L3 -19.5M17 -23L9 -19.5", width=2.4),
        mouth, solid("M5 -14Q13 -14 13 -10Q8 -8 4 -10Z", GOBLIN, depth=1, edge=0.9),
    ])


def goblin_body():
    rags = "M-9 -26Q0 -29 9 -26Q13 -14 13 -1L8 -4L4 1L-1 -3L-6 1L-9 -3L-13 -1Q-14 -14 -9 -26Z"
    stripes = (line(f"M-15 {y}Q0 {y + 3} 15 {y}", "#5a4470", 3) for y in (-19, -13, -7))
    return solid(rags, "#e4d9c8", *stripes) + rod("M-10 -20Q-16 -16 -15 -10", GOBLIN, 4.5)


def dagger():
    return solid("M-3 -6Q-5 -18 2 -27Q6 -16 3 -6Z", STEEL, depth=1) + rod("M-5 -6H5", LEATHER, 2) + hand(GOBLIN)


def ogre_head(hurt):
    def horn(path):
        return solid(path, CREAM, depth=2, edge=1.3)

    return "".join([
        horn("M11 -27Q21 -27 21 -39Q30 -25 16 -19Z"), solid(oval(-17, -13, 4, 5), OGRE, depth=1.5, edge=1.3),
        solid("M-14 -20C-13 -35 15 -35 16 -20Q23 -10 19 -2Q3 8 -14 0Q-20 -8 -14 -20Z", OGRE, edge=1.3),
        solid("M-15 -22C-14 -39 16 -39 17 -23Q0 -26 -15 -22Z", "#77708a", *(flat(oval(x, -27, 1), STEEL) for x in (-3, 4, 11)), depth=2, edge=1.3),
        horn("M-8 -29Q-20 -28 -21 -41Q-30 -24 -12 -22Z"),
        eyes(True, -16) if hurt else group(eyes(False, -19.5, GOLD), x=1, scale=0.8) + line("M-5 -20.5L4 -17.5M15 -20.5L8 -17.5", width=2.4),
        line("M-7 -3Q5 -7 16 -4"), solid("M-6 -4L-5 -11L-1 -5ZM11 -5L15 -11L15.5 -4.5Z", WHITE, depth=0, edge=0.9),
        solid(oval(6, -11, 4, 2.6), dark(OGRE, 0.12), depth=1, edge=0.8),
    ])


def ogre_body():
    pelt = solid("M-24 -10Q0 -3 24 -10V6H-24Z", WOOD, depth=1, edge=0.9)
    return "".join([
        solid("M-14 -29Q0 -34 13 -28Q23 -14 16 -2Q0 4 -16 -1Q-22 -14 -14 -29Z", OGRE,
              flat(oval(5, -13, 11, 9), light(OGRE)), line("M5 -11q1 1 2 0", width=1), pelt, edge=1.3),
        solid("M-13 -26Q-26 -22 -25 -8Q-24 -2 -17 -3Q-12 -5 -14 -11Z", OGRE, depth=2, edge=1.3),
        solid("M-25 -19Q-25 -32 -10 -28Q-9 -19 -25 -19Z", "#77708a", depth=2, edge=1.3),
    ])


def club():
    spikes = "M-6 -33l-7 -1l7 6ZM7 -34l7 -2l-6 7ZM6 -23l7 1l-8 4ZM-2 -40l2 -7l4 7Z"
    return "".join([
        solid(spikes, STEEL, depth=0, edge=1.1),
        solid("M-2 7L-3 -10Q-12 -40 1 -41Q13 -40 3 -10L2 7Z", WOOD, line("M-1 -16L-2 -27M3 -27V-34", dark(WOOD), 1), depth=2, edge=1.3),
        group(hand(OGRE), scale=1.15),
    ])


CAST = {
    "knight": (knight_head, knight_body, sword, dark(STEEL), STEEL, 1),
    "archer": (archer_head, archer_body, bow, PINE, WOOD, 1),
    "wizard": (wizard_head, wizard_body, staff, dark(VIOLET), RED, 1),
    "goblin": (goblin_head, goblin_body, dagger, GOBLIN, LEATHER, 0.85),
    "ogre": (ogre_head, ogre_body, club, OGRE, LEATHER, 1.4),
}


def frames():
    for name, (head, body, weapon, cloth, boot, size) in CAST.items():
        yield f"{name}_head", Picture(HEAD, head(False), size)
        yield f"{name}_hurt", Picture(HEAD, head(True), size)
        yield f"{name}_body", Picture(BODY, body(), size)
        yield f"{name}_weapon", Picture(WEAPON, weapon(), size)
        yield f"{name}_legs", Picture(LEGS, legs(cloth, boot), size)
        for step in range(6):
            yield f"{name}_walk_{step}", Picture(LEGS, legs(cloth, boot, step / 6), size)
