"""A made-up next format, for tests of upgrading."""

from solo_desktop.store import schema, upgrade_progress


def add_python_step(monkeypatch, home, step):
    """Any file then counts as large, so that its upgrade is reported."""
    path = home.path.parent / "999_next.sql"
    path.write_text("CREATE TABLE added (id);", encoding="utf-8")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, path])
    monkeypatch.setitem(schema.PYTHON_STEPS, "next", step)
    monkeypatch.setattr(upgrade_progress, "LARGE_BYTES", 0)
