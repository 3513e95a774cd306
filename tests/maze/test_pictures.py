"""Pictures and arrays, as written by Pillow and NumPy."""

import struct
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import mazemark as mm
from support.cli import mazemark, refusal, run_rows, solve_json

ROWS = ["#.#####", "#...#.#", "###.#.#", "#...#.#", "#.###.#", "#.....#", "#####.#"]
WALLS = np.array([[cell == "#" for cell in row] for row in ROWS])
SHORTEST = 14


def picture(scale=1, margin=0):
    plain = Image.fromarray(np.kron(~WALLS, np.ones((scale, scale))).astype(np.uint8) * 255)
    return ImageOps.expand(plain, margin, 255).convert("RGB")


def answer(path, words=""):
    return solve_json(f"--solver bfs {words}", path)[0]


@pytest.mark.parametrize("margin", [0, 3])
@pytest.mark.parametrize(
    ("ending", "mode"),
    [(ending, mode) for ending in ["png", "bmp", "gif"] for mode in ["1", "L", "P", "RGB"]]
    + [("png", "LA"), ("png", "RGBA"), ("pbm", "1"), ("pgm", "L"), ("ppm", "RGB")],
)
def test_every_format_gives_one_maze(ending, mode, margin):
    picture(margin=margin).convert(mode).save(f"m.{ending}")
    assert answer(f"m.{ending}")["path_length"] == SHORTEST


@pytest.mark.parametrize("ending", ["png", "gif", "bmp"])
@pytest.mark.parametrize("palette", [[0, 0, 0, 255, 255, 255], [255, 255, 255, 0, 0, 0]])
def test_a_palette_of_two_colours_is_heeded(ending, palette):
    indexed = Image.fromarray(((palette[0] == 255) == WALLS).astype(np.uint8))
    indexed.putpalette(palette)
    indexed.save(f"m.{ending}", bits=1)
    assert answer(f"m.{ending}")["path_length"] == SHORTEST


@pytest.mark.parametrize("ending", ["jpg", "png"])
def test_a_caption_and_a_margin_are_no_part_of_the_maze(ending):
    picture(20).save("plain.png")
    framed = picture(20, 45)
    ImageDraw.Draw(framed).rectangle([0, 210, 230, 230], "black")
    ImageDraw.Draw(framed).text([60, 15], "Start here", "black")
    framed.save(f"m.{ending}", quality=85)
    assert answer(f"m.{ending}")["path"] == answer("plain.png")["path"]


def test_colours_mark_the_ends_and_a_drawn_path_is_open():
    marked = picture(margin=2)
    for (row, col), colour in {(1, 5): "lime", (5, 5): "blue", (3, 1): "red"}.items():
        marked.putpixel((col + 2, row + 2), Image.new("RGB", (1, 1), colour).getpixel((0, 0)))
    marked.save("m.png")
    path = answer("m.png")["path"]
    assert (path[0], path[-1], len(path)) == ([1, 5], [3, 1], 11)
    assert "cropped the 11x11 picture" in mazemark("solve m.png").stdout


def test_a_round_maze_is_not_solved_round_the_outside():
    ring = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(ring).ellipse([10, 10, 190, 190], outline=0, width=3)
    ring.save("m.png")
    assert "give --start and --goal" in refusal("solve m.png")
    draw = ImageDraw.Draw(ring)
    for left, right, row in [(25, 150, 55), (50, 190, 100), (25, 150, 145)]:
        draw.line([left - 8, row, right, row], 0, 3)
    draw.rectangle([95, 5, 105, 20], 255)
    draw.rectangle([95, 180, 105, 195], 255)
    ring.save("m.png")
    assert "round the outside" in refusal("solve m.png --start 11,100 --goal 189,100")


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 0, 0, 0, 0)
    chunk = struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    return b"\x89PNG\r\n\x1a\n" + chunk + b"\0\0\0\0IDAT"


@pytest.mark.parametrize(
    "content",
    [
        huge_png(),
        b"P5 30000 9000 255\n\0\0\0\0",
        b"GIF89a" + struct.pack("<HH", 30_000, 30_000) + bytes(20),
        b"BM" + bytes(12) + struct.pack("<Iii", 40, 30_000, 30_000) + bytes(40),
    ],
    ids=["png", "pgm", "gif", "bmp"],
)
def test_a_claim_of_a_huge_size_is_refused(content):
    Path("m").write_bytes(content)
    assert "claims" in refusal("solve m")


@pytest.mark.parametrize(
    ("settings", "first", "free"), [("0.19", 0, 1), ("0.25", 0, 2), ("0.25\nnegate: 1", 3, 3)]
)
def test_the_yaml_of_a_ros_map_decides_what_is_free(settings, first, free):
    Image.fromarray(np.array([[254, 205, 128, 0, 0, 0]], np.uint8)).save("m.pgm")
    Path("m.yaml").write_text(f"image: m.pgm\nresolution: 0.05\nfree_thresh: {settings}\n")
    assert mm.read("m.yaml", start=(0, first), goal=(0, first)).walls.sum() == 6 - free


@pytest.mark.parametrize("kind", ["?", "u1", "<i8", ">i4", "<f4", ">f8"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_an_array_of_one_maze(kind, order):
    np.save("m.npy", np.array(WALLS, kind, order=order))
    assert answer("m.npy")["path"][:3] == [[0, 1], [1, 1], [1, 2]]


def test_each_maze_of_an_array_has_an_id_that_replays():
    np.save("m.npy", np.stack([WALLS, WALLS[::-1]]))
    rows = run_rows("m.npy --solver dfs")
    replayed = [solve_json(f"--solver dfs --maze {row['maze']}")[0] for row in rows]
    assert [each["path"][0] for each in replayed] == [[0, 1], [0, 5]]


@pytest.mark.parametrize(("member", "what"), [("xl/workbook.xml", "a workbook"), ("a", "a zip")])
def test_a_file_of_another_kind_is_named(member, what):
    with zipfile.ZipFile("m", "w") as archive:
        archive.writestr(member, "")
    assert f"it is {what}" in refusal("solve m")


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_jpeg_is_read_as_it_is_shown(orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    picture(8).resize((56, 112), Image.NEAREST).save("m.jpg", quality=95, exif=exif)
    ImageOps.exif_transpose(Image.open("m.jpg")).save("shown.png")
    assert answer("m.jpg")["path"] == answer("shown.png")["path"]


@pytest.mark.parametrize("greatest", [1, 15, 100, 255, 256, 1000, 65535])
@pytest.mark.parametrize("kind", ["P2", "P3", "P5", "P6"])
def test_a_pgm_or_ppm_may_have_any_greatest_value(kind, greatest):
    values = (~WALLS * round(0.9 * greatest)).repeat(3 if kind in "P3 P6" else 1)
    as_bytes = values.astype(">u2" if greatest > 255 else "u1").tobytes()
    body = as_bytes if kind > "P4" else " ".join(map(str, values)).encode()
    Path("m").write_bytes(f"{kind} # by hand\n7 7\n{greatest}\n".encode() + body)
    assert answer("m")["path_length"] == SHORTEST


def test_an_interlaced_gif_keeps_its_rows_in_order():
    picture(3).save("m.gif", interlace=True)
    picture(3).save("m.png")
    assert answer("m.gif")["path"] == answer("m.png")["path"]
