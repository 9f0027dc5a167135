#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/descriptor.h"
#include "platform/temporary.h"

namespace pixwind::io {

/// What is done for a regular file besides writing it.
struct CommitOptions {
  bool synchronize = false;     ///< Its bytes and its name are on the disk when commit() returns.
  bool keep_timestamp = false;  ///< It gets the time of the last change to the file it replaces.
};

/// A temporary file in which finished outputs wait end to end, so that they need one descriptor.
struct Spool {
  Temporary temporary;
  std::int64_t size = 0;
};

/// Where an encoder's bytes go. A regular file appears at commit(), whole, with the permissions and
/// attributes of the file that it replaces and behind any symbolic link. A pipe or a device is
/// written directly; one that closes gives an error, not a signal.
class OutputFile {
 public:
  /// The path "-" is the standard output, and "fd:N" a descriptor that the process was given.
  explicit OutputFile(const std::string& path, const CommitOptions& options = {});

  /// commit() puts the bytes into `contents`.
  explicit OutputFile(std::vector<std::uint8_t>& contents);

  /// For messages.
  const std::string& name() const { return name_; }

  /// The path of the regular file that it becomes. Empty for a stream or memory.
  const std::string& target() const { return target_; }

  std::int64_t size() const { return flushed_ + std::ssize(pending_); }

  void write(std::span<const std::uint8_t> bytes);
  void write(std::string_view text);

  /// Called before the first write, allows write_at(). The bytes for a pipe or a device
  /// then wait in memory until close().
  void allow_random_access() { hold_back_ = target_.empty(); }

  /// A gap before `offset` is filled with zeros.
  void write_at(std::int64_t offset, std::span<const std::uint8_t> bytes);

  /// Ends the writing, and gives back the buffer. The calls below follow it.
  void close();

  /// Whether it waits for commit() in a temporary file of its own.
  bool holds_descriptor() const { return temporary_ != nullptr; }

  /// Moves such a file's bytes to the end of `spool`, which is made if it is null.
  void move_into(std::shared_ptr<Spool>& spool);

  /// The bytes of a regular file that waits for commit().
  std::vector<std::uint8_t> read_back() const;

  void commit();

 private:
  void create_temporary();
  void put_in_place();
  void copy_into_target();
  void flush();
  void send(std::int64_t offset, std::span<const std::uint8_t> bytes);

  std::string name_;
  std::string target_;
  CommitOptions options_;
  Descriptor stream_;
  std::unique_ptr<Temporary> temporary_;
  std::string temporary_folder_;
  std::shared_ptr<Spool> spool_;  // has the bytes, from spool_offset_ on, if there is no temporary_
  std::int64_t spool_offset_ = 0;
  std::vector<std::uint8_t>* contents_ = nullptr;
  bool hold_back_ = false;
  std::int64_t flushed_ = 0;
  std::vector<std::uint8_t> pending_;  // the bytes from flushed_ on
};

/// True if `path` is the standard output, a descriptor, a pipe or a device.
bool is_stream(const std::string& path);

}  // namespace pixwind::io
