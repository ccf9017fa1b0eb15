import pytest

from solo_desktop.workers.proposals import propose_settings


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"package.json": '{"scripts": {"test": "vitest", "lint": "x"}}', "yarn.lock": ""},
            ["yarn install", "yarn run lint && yarn run test"],
        ),
        ({"package.json": '{"scripts": {"test": "echo no test specified"}}'}, ["npm install"]),
        ({"pyproject.toml": "[tool.pytest]", "uv.lock": ""}, ["uv sync", "uv run pytest"]),
        (
            {"Makefile": "check := 1\ntest: all\n\tcc\n", "go.mod": ""},
            ["make test", "go test ./..."],
        ),
        (
            {"conductor.json": '{"scripts": {"setup": "cp $CONDUCTOR_ROOT_PATH/.env ."}}'},
            ["cp $SOLO_PROJECT_FOLDER/.env ."],
        ),
        ({"package.json": "[1]", "conductor.json": '{"scripts": 3}', "pyproject.toml": "= ="}, []),
    ],
)
def test_commands_are_proposed_from_the_repositorys_files(tmp_path, files, expected):
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert [each.value for each in propose_settings(tmp_path)] == expected
