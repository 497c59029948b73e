"""The oracle's geometry: segments, the outlines of cells, and shadows."""

import math
from fractions import Fraction
from itertools import pairwise, product


def crossing(a, b, low, high):
    """The share of the segment `a`-`b` inside a closed box, or `None` when they do not touch."""
    enter, leave = Fraction(0), Fraction(1)
    for begin, end, least, most in zip(a, b, low, high, strict=True):
        if begin != end:
            first, last = sorted(Fraction(edge - begin, end - begin) for edge in (least, most))
            enter, leave = max(enter, first), min(leave, last)
        elif not least <= begin <= most:
            return None
    return leave - enter if enter <= leave else None


def doubled_centre(cell):
    """A cell's centre in half cells, where every centre, side and corner is a whole number."""
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def touched_cells(a, b):
    """Each cell that the segment between two centres touches, with the length inside it."""
    ends = doubled_centre(a), doubled_centre(b)
    xs, ys = (range(min(pair), max(pair) + 1) for pair in zip(a, b, strict=True))
    shares = {
        (x, y): crossing(*ends, (2 * x, 2 * y), (2 * x + 2, 2 * y + 2)) for x, y in product(xs, ys)
    }
    return {cell: share * math.dist(a, b) for cell, share in shares.items() if share is not None}


def touches_fence(a, b, fence):
    (x1, y1), (x2, y2) = sorted(fence)
    ends = doubled_centre(a), doubled_centre(b)
    return crossing(*ends, (2 * x2, 2 * y2), (2 * x1 + 2, 2 * y1 + 2)) is not None


def gap_to_segment(point, a, b):
    """The distance from a point to a segment, all given as complex numbers."""
    share = min(max(((point - a) / (b - a)).real, 0), 1) if a != b else 0
    return abs(point - a - share * (b - a))


def gap_between(a, b, p, q):
    """The distance between two segments."""
    if a != b:
        first, last = (p - a) / (b - a), (q - a) / (b - a)  # Now the first runs from 0 to 1.
        if first.imag * last.imag < 0:
            crossing = first + (last - first) * first.imag / (first.imag - last.imag)
            if 0 <= crossing.real <= 1:
                return 0
    return min(gap_to_segment(*three) for three in [(a, p, q), (b, p, q), (p, a, b), (q, a, b)])


def outline(board, cell):
    """A cell's sides in the world, each as two complex numbers."""
    (across, down), centre = board.pitch, complex(*board.centre(cell))
    corners = [(1 / 2, 1 / 2), (-1 / 2, 1 / 2)]
    if board.is_hex:
        corners = [(1 / 2, 1 / 3), (0, 2 / 3), (-1 / 2, 1 / 3)]
        corners = corners if board.moves.endswith("r") else [corner[::-1] for corner in corners]
    half = [complex(x * across, y * down) for x, y in corners]
    return list(pairwise([centre + way * z for way in (1, -1, 1) for z in half]))[: 2 * len(half)]


def fence_side(board, a, b):
    """The side that two cells share."""
    middle = (complex(*board.centre(a)) + complex(*board.centre(b))) / 2
    return min(outline(board, a), key=lambda side: abs(sum(side) / 2 - middle))


def hexes_crossed(board, a, b, nudge):
    """The hexes along a segment that is moved aside, in order, with the share of it in each.

    A hex is the set of points that are nearer to its centre than to those of its neighbours.
    """

    def cube(q, r):
        return q, r, -q - r

    def dot(first, second):
        return sum(i * j for i, j in zip(first, second, strict=True))

    way, spans = cube(*board.direction(a, b)), []
    aside = [nudge * (way[i - 1] - way[i - 2]) for i in range(3)]
    xs, ys = (range(min(pair) - 1, max(pair) + 2) for pair in zip(a, b, strict=True))
    for cell in product(xs, ys):
        enter, leave, start = Fraction(0), Fraction(1), cube(*board.direction(cell, a))
        for side in (cube(*step) for step in board.sides):
            room, speed = 1 - dot(start, side) - dot(aside, side), dot(way, side)
            if speed > 0:
                leave = min(leave, room / speed)
            elif speed < 0 or room < 0:
                enter = max(enter, room / speed if speed else 1)
            if enter >= leave:
                break
        else:
            spans.append((enter, cell, float(leave - enter)))
    return {cell: share for _, cell, share in sorted(spans)}


def shadowcast(board, eye, radius):
    """The squares in view. In each quarter, a wall shades the slopes across its middle.

    Unless units may squeeze between two walls that meet at a corner, a screen joins their centres.
    It shades all behind it, but for a wall that fills that corner.
    """
    seen, has_screens = {eye}, (board.moves, board.corners) != (8, "squeeze")
    for dx, dy in board.sides:

        def at(depth, column, dx=dx, dy=dy):
            return eye[0] + dx * depth + dy * column, eye[1] + dy * depth + dx * column

        beams = [(Fraction(-1), Fraction(1))]
        for depth in range(1, board.width + board.height):
            columns = range(-depth, depth + 1)
            walls = [column for column in columns if at(depth, column) in board.walls]
            shades = [[Fraction(2 * wall + i, 2 * depth) for i in (-1, 1)] for wall in walls]
            for wall, (left, right) in zip(walls, shades, strict=True):
                if any(a < right and left < b for a, b in beams):
                    seen.add(at(depth, wall))
            for wall, nearer in product(walls, columns):
                if has_screens and abs(wall - nearer) == 1 and at(depth - 1, nearer) in board.walls:
                    slope = Fraction(nearer, depth - 1) if depth > 1 else nearer * math.inf
                    if depth > 1 or nearer:  # A screen that starts at the eye is seen edge on.
                        shades.append(sorted([Fraction(wall, depth), slope]))
            for column in columns:
                middle = Fraction(column, depth)
                is_lit = any(a <= middle <= b for a, b in beams)
                is_shaded = any(left < middle < right for left, right in shades)
                if at(depth, column) in board.ground and is_lit and not is_shaded:
                    seen.add(at(depth, column))
            for left, right in shades:
                halves = [[(a, min(b, left)), (max(a, right), b)] for a, b in beams]
                beams = [(a, b) for pair in halves for a, b in pair if a < b]
            if not beams or depth > radius:
                break
    return {cell for cell in seen if math.dist(cell, eye) <= radius}
