"""Seeded random mazes, drawn as programs and screenshots show them."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageOps

import mazemark as mm

GREEN, RED = (0, 200, 0), (255, 0, 0)


@dataclass
class Drawn:
    picture: Image.Image
    #: The true maze has a cell for each pixel of the plain picture.
    walls: np.ndarray
    #: These are the top-left pixel of the start and every pixel of the goal, if they are marked.
    start: tuple | None
    goal: np.ndarray | None


def drawn(maze, scale, is_marked, wall=(0, 0, 0), floor=(255, 255, 255)):
    cells = np.where(maze.walls[..., None], wall, floor).astype(np.uint8)
    goal = np.zeros(maze.shape, bool)
    goal[maze.goal] = True
    if is_marked:
        cells[maze.start], cells[maze.goal] = GREEN, RED

    def scaled(array):
        return array.repeat(scale, 0).repeat(scale, 1)

    start = tuple(scale * place for place in maze.start)
    ends = (start, scaled(goal)) if is_marked else (None, None)
    return Drawn(Image.fromarray(scaled(cells)), scaled(maze.walls), *ends)


def with_margin(picture, random):
    return ImageOps.expand(picture, int(random.integers(1, 4)) * 7 + 2, "white")


def with_title_bar(picture, random):
    height = int(random.integers(22, 38))
    window = ImageOps.expand(picture, (0, height, 0, 0), random.choice(["white", "#eee", "#ccc"]))
    ImageDraw.Draw(window).text((6, height // 2 - 6), "Maze - x", "black")
    return ImageOps.expand(window, int(random.integers(2)), "black")


def with_grid_lines(picture, random, scale):
    pixels = np.array(picture)
    pixels[::scale] = pixels[:, ::scale] = random.choice([0, 90, 170, 255])
    return Image.fromarray(pixels)


def varied_mazes(count, seed):
    random = np.random.default_rng(seed)
    for _ in range(count):
        generator = random.choice(["backtracker", "kruskal", "prim", "noise", "noise", "cave"])
        size = int(random.integers(5, 16)) * 2 + 1
        density = {"density": random.choice([0.1, 0.2, 0.3])} if generator == "noise" else {}
        (maze,) = mm.generate(
            str(generator), size=size, count=1, seed=int(random.integers(1 << 30)), **density
        )
        yield maze, random
