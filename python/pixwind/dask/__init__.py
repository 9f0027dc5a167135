"""Pipelines on Dask: over many files, or over one array in chunks. Needs `pixwind[dask]`."""

from .._batches import FileResult

try:
    from ._apply import apply
    from ._map_files import map_files
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"pixwind.dask needs Dask: pip install 'pixwind[dask]' ({error})", name=error.name
    ) from error

__all__ = ["FileResult", "apply", "map_files"]
