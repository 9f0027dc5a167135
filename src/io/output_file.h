#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/descriptor.h"
#include "platform/temporary.h"

namespace pixwind::io {

/// Where an encoder's bytes go. A regular file appears at commit(), whole, with the permissions of
/// the file that it replaces and behind any symbolic link. A pipe or a device is written directly;
/// one that closes gives an error, not a signal.
class OutputFile {
 public:
  /// The path "-" is the standard output.
  explicit OutputFile(const std::string& path);

  /// commit() puts the bytes into `contents`.
  explicit OutputFile(std::vector<std::uint8_t>& contents);

  /// For messages.
  const std::string& name() const { return name_; }
  std::int64_t size() const { return flushed_ + std::ssize(pending_); }

  void write(std::span<const std::uint8_t> bytes);
  void write(std::string_view text);

  /// Called before the first write, allows write_at(). The bytes for a pipe or a device
  /// then wait in memory until close().
  void allow_random_access() { hold_back_ = !temporary_; }

  /// A gap before `offset` is filled with zeros.
  void write_at(std::int64_t offset, std::span<const std::uint8_t> bytes);

  /// Ends the writing, and gives back the descriptor and the buffer.
  void close();

  /// Follows close().
  void commit();

 private:
  void flush();
  void send(std::int64_t offset, std::span<const std::uint8_t> bytes);

  std::string name_;
  Descriptor descriptor_;
  std::optional<Temporary> temporary_;
  std::vector<std::uint8_t>* contents_ = nullptr;
  bool hold_back_ = false;
  std::int64_t flushed_ = 0;
  std::vector<std::uint8_t> pending_;  // the bytes from flushed_ on
};

/// True if `path` is the standard output, a pipe or a device.
bool is_stream(const std::string& path);

}  // namespace pixwind::io
