"""Stored pickles of a `Path` name `gridstar._path.restore_path`."""

from ._api.path import restore_path

__all__ = ["restore_path"]
