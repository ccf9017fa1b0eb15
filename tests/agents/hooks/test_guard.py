import sys

import pytest


@pytest.fixture
def worktree(tmp_path, folder, monkeypatch):
    worktree = tmp_path / "shop-worker"
    worktree.mkdir()
    monkeypatch.setenv("SOLO_WORKTREE", str(worktree))
    monkeypatch.setenv("SOLO_MAIN_CHECKOUT", str(folder))
    return worktree


@pytest.fixture
def refusal(run_hook, worktree):
    def refusal(tool, **arguments):
        reply = run_hook("PreToolUse", cwd=str(worktree), tool_name=tool, tool_input=arguments)
        assert reply is None or reply["hookSpecificOutput"]["permissionDecision"] == "deny"
        return reply and reply["hookSpecificOutput"]["permissionDecisionReason"]

    return refusal


def test_an_edit_of_the_main_checkout_is_refused_with_the_worker_s_own_path(
    refusal, folder, worktree
):
    assert refusal("Edit", file_path=str(folder / "a.py")).endswith(str(worktree / "a.py"))
    assert refusal("NotebookEdit", notebook_path="../shop/a.ipynb")
    assert refusal("apply_patch", command=f"*** Update File: a\n*** Move to: {folder}/a\n")
    assert not refusal("Write", file_path=str(worktree / "a.py"))
    assert not refusal("Read", file_path=str(folder / "a.py"))
    assert not refusal("apply_patch", command=f"*** Add File: a\n+*** Add File: {folder}/a\n")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_an_edit_through_a_link_into_the_main_checkout_is_refused(refusal, folder, worktree):
    (worktree / "vendor").symlink_to(folder)
    assert refusal("Write", file_path="vendor/new.py")


@pytest.mark.parametrize(
    "line",
    [
        "git stash",
        "git stash pop",
        "git stash -u && make test; git stash pop",
        "cd src&&/usr/bin/git -C .. -c a=b --no-pager stash push -m list",
        "make\n(LANG=C git stash drop)",
        "bash -lc 'git stash'",
        "cat <<EOF\nit's\nEOF\ngit stash",
    ],
)
def test_changing_the_shared_stash_is_refused(refusal, line):
    assert "One git stash serves" in refusal("Bash", command=line)


@pytest.mark.parametrize(
    "line",
    [
        "git stash list",
        "git commit -m 'Never git stash; git stash is shared'",
        "grep -r 'git stash' . | git log --grep stash",
        "echo git stash",
        "cat > notes <<'EOF'\ngit stash\nEOF",
        "echo 'stash",
    ],
)
def test_a_command_that_only_mentions_or_reads_the_stash_runs(refusal, line):
    assert refusal("Bash", command=line) is None


def test_a_worker_may_not_move_to_another_worktree(refusal):
    assert "You have a worktree already" in refusal("EnterWorktree", name="x")


def test_gemini_cli_is_refused_in_its_own_shape(run_hook, worktree):
    call = {"tool_name": "run_shell_command", "tool_input": {"command": "git stash"}}
    assert run_hook("BeforeTool", client="gemini", **call)["decision"] == "deny"


def test_an_agent_that_is_no_worker_is_left_alone(run_hook):
    assert run_hook("PreToolUse", tool_name="Bash", tool_input={"command": "git stash"}) is None
