#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "platform/descriptor.h"

/// Running another program, and the files that pass between it and this one.
namespace pixwind::system {

/// A file in memory that has no name, and goes when this does.
class AnonymousFile {
 public:
  AnonymousFile();

  void append(std::span<const std::uint8_t> bytes);
  std::int64_t size() const;

  /// Its first bytes, up to `most`.
  std::vector<std::uint8_t> contents(std::int64_t most) const;

  /// A path by which this process can open it.
  std::string path() const;

  int descriptor() const { return descriptor_.get(); }

 private:
  io::Descriptor descriptor_;
};

/// A new folder among the temporary files, which is removed with what it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

struct ProgramCall {
  std::vector<std::string> words;  ///< The program, which is looked for in PATH, and its arguments.
  std::string input;               ///< The path of the file that is its standard input.
  std::int64_t memory_bytes =
      0;  ///< The most that it may allocate, and that a file of its may have.

  /// Called every few milliseconds. If it throws, the program is killed.
  std::function<void()> poll;
};

struct ProgramResult {
  bool succeeded = false;
  AnonymousFile output;
  std::string errors;  ///< The start of its standard error.
};

/// Runs a program to its end, without a shell. Nothing if there is no such program.
std::optional<ProgramResult> run_program(const ProgramCall& call);

}  // namespace pixwind::system
