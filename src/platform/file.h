#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "platform/descriptor.h"

/// The system's calls on files. Those that take a `name` throw ErrorCode::Io with it as the
/// subject.
namespace pixwind::io {

/// What the system says of a file.
struct FileStatus {
  enum class Kind { Regular, Folder, Other };

  Kind kind = Kind::Other;
  std::array<std::uint64_t, 2> identity{};  ///< Its device and inode.
  std::int64_t size = 0;
  std::array<std::int64_t, 2> modified{};  ///< In seconds and nanoseconds.

  bool operator==(const FileStatus&) const = default;
};

/// Of the file behind any symbolic links. Nothing, with errno set, if there is none.
std::optional<FileStatus> status_of(const std::string& path);
FileStatus status_of(const Descriptor& file, std::string_view name);

/// Where a chain of symbolic links ends, whether or not a file is there. Empty if it leads to a
/// process's open descriptor, as /dev/stdout does.
std::string follow_links(std::string path);

/// One spelling for a file however it is reached, and whether or not it exists yet.
std::string canonical_path(const std::string& path);

/// N for the name "fd:N", unless a file has that name.
std::optional<int> named_descriptor(const std::string& path);

bool may_write(const std::string& path);

/// Makes a folder, and those above it, for the user alone. True if it can be written afterwards.
bool make_private_folder(const std::string& path);

/// MAGICK_TEMPORARY_PATH, else TMPDIR, else /tmp.
std::string temporary_folder();

/// How many descriptors the process may have open.
std::int64_t descriptor_limit();

Descriptor open_to_read(const std::string& path, std::string_view name);

/// Opens a file that exists, and empties it if `truncate`.
Descriptor open_to_write(const std::string& path, bool truncate, std::string_view name);

/// Another descriptor for one that the process was given, such as 1 for the standard output.
Descriptor duplicate(int number, std::string_view name);

/// Returns the count of bytes read, which is 0 only at the end.
std::size_t read_at(const Descriptor& file, std::int64_t offset, std::span<std::uint8_t> to,
                    std::string_view name);

/// The same for a pipe or a device. Nothing if no byte came within `patience_ms`.
std::optional<std::size_t> read_stream(const Descriptor& stream, std::span<std::uint8_t> to,
                                       int patience_ms, std::string_view name);

/// Writes every byte, at `offset` or, without one, at the stream's position. A closed pipe and the
/// limit on a file's size give an error, and no signal.
void write_all(const Descriptor& file, std::optional<std::int64_t> offset,
               std::span<const std::uint8_t> bytes, std::string_view name);

/// Takes room on the disk for the first `size` bytes. False, with errno set, if there is none.
bool reserve(const Descriptor& file, std::int64_t size);

/// A run of bytes in an open file.
struct FilePart {
  const Descriptor& file;
  std::int64_t offset;
  std::int64_t size;
};

/// Copies `from` to `offset` in `to`, which then ends there.
void copy_part(const FilePart& from, const Descriptor& to, std::int64_t offset,
               std::string_view name);

/// Returns once the file's bytes, or a folder's names, are on the disk.
void synchronize(const Descriptor& file, std::string_view name);

/// Gives `to` the owner, mode, access list and extended attributes of the file at `path`. False if
/// the access list or an attribute could not be copied. Only root may give a file away, and some
/// file systems have no modes: neither counts.
bool copy_attributes(const std::string& path, const Descriptor& to);

void set_modified(const Descriptor& file, const std::array<std::int64_t, 2>& time);

}  // namespace pixwind::io
