"""ImageMagick's photo operations and Tesseract's page operations, on the fastest hardware at hand.

    thumb = pixwind.Pipeline("-resize 25% -unsharp 0x1")
    thumb.run("in.jpg", "out.jpg")
    small = thumb(array)

Arrays are H×W or H×W×C, of uint8, uint16, float32 (0 to 1) or bool (True is white).
"""

import importlib
from typing import TYPE_CHECKING

try:
    from . import _core
except ImportError as error:
    if "cannot open shared object file" not in str(error):
        raise
    raise ImportError(
        f"pixwind needs a system library that is missing: {error}. On Debian 12: apt-get install "
        "libfmt9 libjpeg62-turbo libpng16-16 libisal2 libtiff6 libwebp7 libwebpdemux2 libwebpmux3 "
        "libgif7 liblcms2-2 libdeflate0 libpugixml1v5 libmd0"
    ) from error

from ._batches import Batch, FileResult
from ._devices import Device, Pass, Report, devices
from ._files import encode, read, write
from ._findings import PageAngle, PageFindings
from ._images import DeviceImage, Image, Pages
from ._metadata import Canvas, ColourTags, Frame, Metadata, Origin, Resolution
from ._pipeline import Pipeline
from .errors import (
    AccessError,
    ArgumentTypeError,
    ChunkingError,
    DeviceError,
    DtypeError,
    Error,
    FileError,
    FolderError,
    FormatError,
    LimitError,
    MissingFileError,
    OverlapError,
    PixwindWarning,
    ReadOnlyError,
    ShapeError,
    UsageError,
)

__version__: str = _core.version()

__all__ = [
    "AccessError",
    "ArgumentTypeError",
    "Batch",
    "Canvas",
    "ColourTags",
    "Frame",
    "ChunkingError",
    "Device",
    "DeviceError",
    "DeviceImage",
    "DtypeError",
    "Error",
    "FileError",
    "FileResult",
    "FolderError",
    "FormatError",
    "Image",
    "LimitError",
    "Metadata",
    "MissingFileError",
    "Origin",
    "OverlapError",
    "PageAngle",
    "PageFindings",
    "Pages",
    "Pass",
    "Pipeline",
    "PixwindWarning",
    "ReadOnlyError",
    "Report",
    "Resolution",
    "ShapeError",
    "UsageError",
    "devices",
    "encode",
    "read",
    "write",
]

# Pickles then name only what is public, and outlast any rearranging of the modules.
for _name in __all__:
    globals()[_name].__module__ = __name__

if TYPE_CHECKING:
    from . import dask as dask
else:

    def __getattr__(name):
        if name == "dask":
            return importlib.import_module(".dask", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
