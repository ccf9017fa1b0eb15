"""Repositories of every layout, made by the real git."""

import shutil
import subprocess
from pathlib import Path

import pytest

from solo_desktop.core.projects.checkouts import find_checkout
from solo_desktop.core.projects.folders import locate
from solo_desktop.core.projects.likely import likely_project
from solo_desktop.core.projects.registry import add_project, project_at, project_for

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def git(folder, *arguments):
    settings = ["user.name=Test", "user.email=test@example.invalid", "protocol.file.allow=always"]
    command = ["git", *(word for each in settings for word in ("-c", each)), "-C", folder]
    done = subprocess.run([*command, *arguments], check=True, capture_output=True, text=True)
    return done.stdout.strip()


@pytest.fixture
def root(tmp_path):
    return tmp_path.resolve()


def repository(folder, *options):
    (folder / "web").mkdir(parents=True)
    (folder / "web" / "page").touch()
    git(folder, "init", "--initial-branch=main", *options)
    git(folder, "add", ".")
    git(folder, "commit", "-m", "First")
    return folder


def worktree_of(main, name):
    git(main, "worktree", "add", "-b", name, main.parent / name)
    return main.parent / name


def separate(root):
    main = repository(root / "shop", f"--separate-git-dir={root / 'shop.git'}")
    return main, worktree_of(main, "fix")


def bare(root):
    git(root, "clone", "--bare", repository(root / "origin"), "shop.git")
    return worktree_of(root / "shop.git", "one"), worktree_of(root / "shop.git", "fix")


def bare_with_a_checkout(root):
    return bare(root)[1], root / "shop.git"


def with_submodule(root):
    main = repository(root / "shop")
    git(main, "submodule", "add", repository(root / "library"), "lib")
    git(main, "commit", "-m", "Library")
    worktree = worktree_of(main, "fix")
    git(worktree, "submodule", "update", "--init")
    return main / "lib", worktree / "lib"


def worktree_of_a_submodule(root):
    library, _ = with_submodule(root)
    git(library, "worktree", "add", "-b", "fix", root / "library-fix")
    return library, root / "library-fix"


@pytest.mark.parametrize(
    "layout", [separate, bare, bare_with_a_checkout, with_submodule, worktree_of_a_submodule]
)
@pytest.mark.parametrize("order", [1, -1])
def test_every_checkout_of_a_repository_is_one_project(store, root, layout, order):
    first, second = layout(root)[::order]
    project = project_for(store, locate(first))
    assert project_for(store, locate(second)) == project
    for checkout in (first, second):
        if (checkout / "web").exists():
            assert locate(checkout / "web").own_copy_of(Path(project.path)) == checkout


def test_a_project_in_a_subfolder_is_found_from_a_worktree_of_a_separate_git_directory(store, root):
    main, worktree = separate(root)
    whole, web = add_project(store, main), add_project(store, main / "web")
    assert project_at(store, locate(worktree / "web")) == web
    assert project_at(store, locate(worktree)) == whole
    assert locate(worktree / "web").own_copy_of(main / "web") == worktree / "web"


def test_a_submodule_is_a_project_of_its_own_but_points_to_its_superproject(store, root):
    shop = add_project(store, with_submodule(root)[0].parent)
    for library in (root / "shop" / "lib", root / "fix" / "lib" / "web"):
        assert project_at(store, locate(library)) is None
        assert likely_project(store, locate(library)).project == shop
    assert likely_project(store, locate(repository(root / "shop" / "nested"))) is None


def test_a_reftable_repository_gives_its_real_branch_and_commit(root):
    try:
        main = repository(root / "shop", "--ref-format=reftable")
    except subprocess.CalledProcessError:
        pytest.skip("needs git 2.45")
    worktree = worktree_of(main, "fix")
    for folder, branch in ((main, "main"), (worktree, "fix"), (worktree, "fix")):
        git(folder, "commit", "--allow-empty", "-m", "Next")
        checkout = find_checkout(folder)
        assert (checkout.branch(), checkout.commit()) == (branch, git(folder, "rev-parse", "HEAD"))
    git(worktree, "switch", "--detach")
    assert find_checkout(worktree).branch() == ""
