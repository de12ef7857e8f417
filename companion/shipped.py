"""Finds the weights, the mat and the web files, which the wheel maps inside the package."""

from pathlib import Path


def shipped(relative: str) -> Path:
    """The path of a shipped file or folder, named as in the repository: `shipped("web/templates")`."""
    package = Path(__file__).parent
    inside = package / "_shipped"
    return (inside if inside.is_dir() else package.parent) / relative
