#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/limits.h"
#include "platform/file.h"

namespace pixwind::io {

/// The bytes of an input, to be read any number of times and in any order. A regular file holds a
/// descriptor only while a Reader lives, so any number of inputs may wait their turn. What comes
/// from a pipe or a device is kept in memory, and so are small files while there is room.
class InputFile {
 public:
  /// Given the first bytes of a stream, says whether the rest is worth keeping.
  using Screen = bool (*)(std::span<const std::uint8_t> head);

  /// The path "-" is the standard input, and "fd:N" a descriptor that the process was given.
  InputFile(const std::string& path, const Limits& limits, Screen screen = nullptr);
  InputFile(std::vector<std::uint8_t> contents, const std::string& name);

  /// Of bytes that stay where they are for as long as it lives.
  static InputFile borrowing(std::span<const std::uint8_t> contents, const std::string& name);

  /// For messages.
  const std::string& name() const { return name_; }
  std::int64_t size() const { return size_; }

  /// For a library or a program that opens the file itself. Empty if the bytes are in memory.
  const std::string& path() const { return path_; }

 private:
  friend class Reader;

  void take_stream(const Descriptor& stream, const Limits& limits, Screen screen);

  std::string name_;
  std::string path_;   // empty unless it is a regular file
  FileStatus status_;  // tells whether path_ is still the same file
  std::vector<std::uint8_t> contents_;
  std::span<const std::uint8_t> borrowed_;  // in place of contents_
  std::shared_ptr<void> room_;              // for a small file in contents_
  std::int64_t size_ = 0;
};

/// A buffered position in an InputFile, which must outlive it. Files are read, not mapped: a mapped
/// file that shrinks would kill the process.
class Reader {
 public:
  explicit Reader(const InputFile& file);

  std::int64_t position() const { return window_end_ - std::ssize(window_); }
  std::int64_t remaining() const { return position() < file_.size_ ? file_.size_ - position() : 0; }

  /// The position may lie past the end.
  void seek(std::int64_t position);
  void skip(std::int64_t bytes) { seek(position() + bytes); }

  /// The next bytes, at most `most` and none only at the end. Valid until the next call.
  std::span<const std::uint8_t> next(std::size_t most = ~std::size_t{0});

  /// The same, but none of them is `stop`: there are none if the next byte is that.
  std::span<const std::uint8_t> next_until(std::uint8_t stop, std::size_t most);

  /// The next byte, or -1 at the end.
  int peek() { return !window_.empty() || refill() ? window_[0] : -1; }
  int get() {
    const int byte = peek();
    if (byte >= 0) window_ = window_.subspan(1);
    return byte;
  }

  /// Returns fewer than `bytes` only at the end.
  std::size_t read_some(void* to, std::size_t bytes);

  /// These throw ErrorCode::Format, before any allocation, if the file has too few bytes left.
  void require(std::int64_t bytes) const;
  void read(void* to, std::size_t bytes);
  std::vector<std::uint8_t> read_vector(std::int64_t bytes);

 private:
  bool refill();
  std::size_t read_from_file(std::uint8_t* to, std::size_t bytes);

  const InputFile& file_;
  Descriptor descriptor_;
  std::vector<std::uint8_t> buffer_;
  std::size_t next_fill_bytes_;
  std::span<const std::uint8_t> window_;  // fetched and not yet consumed
  std::int64_t window_end_ = 0;
};

}  // namespace pixwind::io
