import shutil
import subprocess
import sys

from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from layout import RESOURCES, ROOT


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_a_wheel_built_from_the_sdist_carries_and_finds_every_resource(tmp_path):
    (sdist,) = SdistBuilder(str(ROOT)).build(directory=str(tmp_path))
    subprocess.run([sys.executable, "-m", "tarfile", "-e", sdist, tmp_path / "source"], check=True)
    (source,) = (tmp_path / "source").iterdir()
    (wheel,) = WheelBuilder(str(source)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    shutil.unpack_archive(wheel, site, "zip")
    code = "from solo_desktop.resources import FOLDER; print(FOLDER.relative_to(Path.cwd()))"
    command = [sys.executable, "-c", f"from pathlib import Path; {code}"]
    folder = subprocess.check_output(command, cwd=site, text=True).strip()
    assert files_in(site / folder) == files_in(RESOURCES) != set()
