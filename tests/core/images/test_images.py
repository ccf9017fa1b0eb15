import io
import random
import struct
import warnings
import zlib

import pytest
from PIL import Image

from solo_desktop.core import drafts
from solo_desktop.core.images.decoding import for_an_agent, pixels
from solo_desktop.core.images.limits import MOST_BYTES
from solo_desktop.core.images.showing import add_image, add_image_file, shown_image
from solo_desktop.core.projects.registry import remove_project
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.removing import delete_scratchpad, transfer_scratchpad
from solo_desktop.core.todos.comments import add_comment, delete_comment
from solo_desktop.core.trash import empty_trash
from solo_desktop.errors import SoloError
from tests.support import image_bytes, refused


def noise(size, seed=1):
    output, data = io.BytesIO(), random.Random(seed).randbytes(size[0] * size[1] * 3)
    Image.frombytes("RGB", size, data).save(output, "png", compress_level=1)
    return output.getvalue()


def claiming(width, height):
    """A small PNG whose header claims this size."""
    png = image_bytes()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def address(markdown):
    return markdown.partition("](")[2].removesuffix(")")


def is_in_any_file(store, data):
    files = (path for path in store.home.path.rglob("*") if path.is_file())
    return any(data[200:232] in file.read_bytes() for file in files if file.stat().st_size)


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "webp"])
def test_an_image_comes_back_as_it_was_given(person, kind):
    markdown = add_image(person, image_bytes(kind=kind), "a [b]\n| c")
    assert markdown.startswith("![a b c](solo-desktop://image/")
    assert shown_image(person, address(markdown)) == image_bytes(kind=kind)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (claiming(7000, 7000), "too_large"),
        (claiming(60_000, 60_000), "too_large"),
        (claiming(1, 1_000_000), "too_large"),
        (image_bytes() + bytes(MOST_BYTES), "too_large"),
        (image_bytes()[:60], "invalid"),
        (image_bytes(kind="tiff"), "invalid"),
        (b"<svg/>", "invalid"),
        (b"", "invalid"),
    ],
    ids=range(8),
)
def test_what_could_not_be_shown_is_refused(person, data, code):
    with refused(code):
        add_image(person, data, "")


def test_a_photograph_is_turned_upright():
    exif, output = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.new("RGB", (80, 20)).save(output, "jpeg", exif=exif)
    assert pixels(output.getvalue(), 400)[1:] == (10, 40, 20, 80)


def test_an_agent_gets_a_copy_that_every_client_takes():
    assert for_an_agent(image_bytes()).data == image_bytes()
    assert for_an_agent(image_bytes(size=(4000, 1000)))[1:] == ("png", 2000, 500)
    photo = for_an_agent(noise((1400, 1000)))
    assert len(photo.data) * 4 / 3 < 1_000_000
    assert Image.open(io.BytesIO(photo.data)).size == (photo.width, photo.height)


def test_files_are_confined_to_the_project(person, connect, folder, tmp_path):
    for path in (tmp_path / "outside.png", folder / ".git" / "in.png", folder / "in.png"):
        path.write_bytes(image_bytes())
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    agent = connect("claude")
    for path in ("../outside.png", str(tmp_path / "outside.png"), "link.png", ".git/in.png"):
        with refused("forbidden"):
            agent.do(add_image_file, path)
        with refused("not_found"):
            shown_image(person, path)
    for path in ("in.png", "/in.png", str(folder / "in.png")):
        assert shown_image(person, path) == image_bytes()


def test_an_image_moves_with_its_text_and_other_projects_cannot_take_it(
    person, other_project, connect
):
    markdown, agent = add_image(other_project, image_bytes(), ""), connect("claude")
    pad = create_scratchpad(other_project, "Bug", markdown)
    agent.do(create_scratchpad, "Guess", markdown)
    with refused("not_found"):
        agent.do(shown_image, address(markdown))
    transfer_scratchpad(other_project, pad.id, person.project_id)
    remove_project(other_project)
    empty_trash(person)
    assert agent.do(shown_image, address(markdown)) == image_bytes()


def test_emptying_the_trash_leaves_no_trace_once_no_text_has_the_image(person, store, add):
    secret = noise((40, 40))
    markdown = add_image(person, secret, "")
    pad, comment = create_scratchpad(person, "A", markdown), add_comment(person, add(), markdown)
    update_scratchpad(person, pad.id, content="only its history has it now")
    delete_comment(person, comment.id)
    empty_trash(person, backups_too=True)
    assert is_in_any_file(store, secret)
    delete_scratchpad(person, pad.id)
    empty_trash(person, backups_too=True)
    assert not is_in_any_file(store, secret)


def test_an_image_that_no_saved_text_shows_is_kept_a_while_or_for_a_draft(person, store, clock):
    drafted, abandoned = noise((40, 40), 1), noise((40, 40), 2)
    drafts.keep_draft(store.home, "comment-on-1", add_image(person, drafted, ""))
    add_image(person, abandoned, "")
    empty_trash(person, backups_too=True)
    assert is_in_any_file(store, abandoned)
    clock.advance(2 * 3600)
    empty_trash(person, backups_too=True)
    assert (is_in_any_file(store, drafted), is_in_any_file(store, abandoned)) == (True, False)


def test_a_damaged_header_is_never_a_fault_of_ours():
    exif, output, chance = Image.Exif(), io.BytesIO(), random.Random(1)
    exif.update({0x0112: 6, 0x010F: "camera"})
    Image.new("RGB", (30, 20)).save(output, "jpeg", exif=exif)
    codes = set()
    for _ in range(2000):
        data = bytearray(output.getvalue())
        data[chance.randrange(80)] = chance.randrange(16)
        try:
            with warnings.catch_warnings(action="ignore"):
                pixels(bytes(data), 100)
        except SoloError as error:
            codes.add(error.code)
    assert codes == {"invalid"}
