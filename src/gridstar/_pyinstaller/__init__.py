"""Tells PyInstaller where gridstar's hook is. `pyproject.toml` registers this."""

from pathlib import Path


def hook_folders() -> list[str]:
    """Return the folders that hold hooks."""
    return [str(Path(__file__).parent)]
