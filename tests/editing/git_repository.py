"""Real git, for the tests of the commands that work with it."""

import subprocess


def git(folder, *arguments, check=True):
    return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=check)


def commit(folder):
    if not (folder / ".git").exists():
        git(folder, "init", "--quiet", "--initial-branch=main")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--allow-empty", "--message", "Write")
