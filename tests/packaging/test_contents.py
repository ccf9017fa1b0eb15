import re

import pytest

import contents
from layout import PACKAGE
from solo_desktop.__main__ import COMMANDS


def wanted(name, platform, source="/venv/site-packages/x", kind="BINARY"):
    return contents.is_wanted((name, source, kind), platform)


def test_every_command_is_bundled_although_it_is_imported_by_name():
    modules = {f"solo_desktop.{module}" for module, _ in COMMANDS.values()}
    assert modules <= set(contents.own_modules())


def test_every_qt_module_that_the_app_imports_keeps_its_library():
    source = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    modules = set(re.findall(r"PySide6\.Qt(\w+)", source))
    assert "Widgets" in modules
    assert not [name for name in modules if not wanted(f"PySide6/Qt6{name}.dll", "win32")]


@pytest.mark.parametrize(
    ("name", "platform", "kept"),
    [
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", "darwin", True),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", "darwin", True),
        ("PySide6/Qt/lib/QtDBus.framework/Versions/A/Resources/Info.plist", "darwin", True),
        ("PySide6/Qt/lib/QtQuick.framework/Versions/A/QtQuick", "darwin", False),
        ("QtQuick", "darwin", False),
        ("PySide6/plugins/platforms/qwindows.dll", "win32", True),
        ("PySide6/plugins/imageformats/qpdf.dll", "win32", False),
        ("PySide6/opengl32sw.dll", "win32", False),
        ("PySide6/Qt/plugins/imageformats/libqsvg.so", "linux", True),
        ("PySide6/Qt/plugins/platformthemes/libqgtk3.so", "linux", False),
    ],
)
def test_only_the_parts_of_qt_in_use_are_kept(name, platform, kept):
    assert wanted(name, platform) == kept


def test_a_linux_bundle_uses_the_systems_own_desktop_libraries():
    names = ["libstdc++.so.6", "libfontconfig.so.1", "libxcb.so.1", "libsqlite3.so.0"]
    assert [name for name in names if wanted(name, "linux", f"/lib/{name}")] == ["libsqlite3.so.0"]
