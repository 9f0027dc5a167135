"""What pixwind raises. Each class is also the built-in exception that Python has for its case."""


class Error(Exception):
    """The base of all of pixwind's exceptions."""


class UsageError(Error, ValueError):
    """An unknown option, or an argument that is malformed or out of range."""


class ShapeError(UsageError):
    """An array is no picture by its shape, or `out` has another shape than the result."""


class ReadOnlyError(UsageError):
    """`out` cannot be written."""


class OverlapError(UsageError):
    """`out` shares memory with an input, or with itself."""


class ChunkingError(UsageError):
    """The pipeline cannot run on an array in chunks."""


class ArgumentTypeError(Error, TypeError):
    """An argument is of the wrong type."""


class DtypeError(ArgumentTypeError, ValueError):
    """An array has a dtype that pixwind does not take, or `out` has another than the result."""


class FileError(Error, OSError):
    """A file could not be opened, read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A file, or the folder for an output, does not exist."""


class AccessError(FileError, PermissionError):
    """The process may not read or write a file."""


class FolderError(FileError, IsADirectoryError):
    """A folder was given in place of a file."""


class FormatError(Error, ValueError):
    """A picture or a pipeline file is damaged, or of a kind or version that pixwind lacks."""


class LimitError(MemoryError, Error):  # in the other order, Dask cannot unpickle it
    """A picture, or the memory that it needs, is past a limit. `-limit` moves those."""


class DeviceError(Error, RuntimeError):
    """The device that was asked for is missing, or failed."""


class PixwindWarning(UserWarning):
    """A fault that did not stop the work, such as a file's damaged metadata."""
