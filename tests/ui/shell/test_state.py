from PySide6.QtCore import QByteArray

from solo_desktop.ui.shell.state import WindowState

AS_QT_WRITES_IT = "[agents]\nsidebar=false\n\n[window]\ngeometry=@ByteArray(\\x1\\xd9)\n"


def test_a_file_keeps_its_values_beside_the_new_ones(qapp, tmp_path):
    path = tmp_path / "window.ini"
    path.write_text(AS_QT_WRITES_IT, encoding="utf-8")
    state = WindowState(path)
    assert state.value("window/geometry") == QByteArray(b"\x01\xd9")
    assert state.value("place/view", "todos") == "todos"
    for view in ("agents", "trash"):
        state.set_value("place/view", view)
        assert state.value("place/view") == view
    state.close()
    lines = set(path.read_text(encoding="utf-8").splitlines())
    assert lines >= {"view=trash", *AS_QT_WRITES_IT.splitlines()}
