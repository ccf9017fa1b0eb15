import pytest

from solo_desktop.core.bundles.loading import load_bundle
from solo_desktop.core.images.showing import add_image, shown_image
from solo_desktop.core.links.backlinks import backlinks
from solo_desktop.core.projects.registry import add_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.removing import delete_scratchpad
from solo_desktop.exchange.export_file import FILE_NAME
from solo_desktop.exchange.exporting import export_project
from solo_desktop.exchange.formats import read_bundle
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home
from tests.support import image_bytes


@pytest.fixture
def elsewhere(tmp_path, folder):
    with Store(Home(tmp_path / "elsewhere")) as store:
        yield Scope(store, add_project(store, folder).id)


@pytest.fixture
def shot(person):
    """A scratchpad that shows an image, and the image's address."""
    markdown = add_image(person, image_bytes(), "bug")
    return create_scratchpad(person, "Bug", markdown), markdown.removeprefix("![bug](")[:-1]


def test_images_travel_with_an_export_and_show_in_its_markdown(person, shot, elsewhere, tmp_path):
    out, (pad, address) = tmp_path / "out", shot
    export_project(person, out)
    [page], [file] = (out / "scratchpads").iterdir(), (out / "images").iterdir()
    assert page.read_text(encoding="utf-8") == f"![bug](../images/{file.name})"
    assert load_bundle(elsewhere, read_bundle(out)).skipped == []
    assert shown_image(elsewhere, address) == image_bytes()
    delete_scratchpad(person, pad.id, expected_revision=1)
    export_project(person, out)
    assert not file.exists()


@pytest.mark.parametrize("damage", [b"", image_bytes("blue"), None], ids=range(3))
def test_a_damaged_or_missing_image_is_reported_and_the_rest_arrives(
    person, shot, elsewhere, tmp_path, damage
):
    [file] = (export_project(person, tmp_path / "out").path / "images").iterdir()
    file.unlink() if damage is None else file.write_bytes(damage)
    plan = load_bundle(elsewhere, read_bundle(tmp_path / "out"))
    assert [each.what for each in plan.skipped] == [f"images/{file.name}"]
    assert [pad.name for pad in plan.scratchpads] == ["Bug"]


def test_a_link_by_an_old_name_survives_and_unused_names_stay_behind(person, elsewhere, tmp_path):
    pad = create_scratchpad(person, "Plan")
    create_scratchpad(person, "Notes", "[[Plan]]")
    for name in ("hunter2", "Roadmap"):
        update_scratchpad(person, pad.id, name=name)
    out = export_project(person, tmp_path / "out").path
    assert b"hunter2" not in (out / FILE_NAME).read_bytes()
    load_bundle(elsewhere, read_bundle(out))
    assert [each.name for each in backlinks(elsewhere, 1, 10).items] == ["Notes"]
