#pragma once

#include "codecs/decoder.h"
#include "platform/program.h"

/// Documents that another program draws. It can be stopped and held to the limits, which a library
/// cannot, and its licence stays its own.
namespace pixwind::codecs {

/// An input as a file that others can open, even if it came from a pipe or from memory.
class OpenableInput {
 public:
  explicit OpenableInput(SharedReadContext input);

  const ReadContext& context() const { return *input_; }
  std::string path() const { return copy_ ? copy_->path() : input_->file.path(); }

  /// Runs a program of Debian's `package` with the file as its standard input, and returns its
  /// standard output. If it fails, so does this, with the program's own words.
  Bytes run(std::vector<std::string> words, std::string_view package) const;

 private:
  SharedReadContext input_;
  std::optional<system::AnonymousFile> copy_;
};

/// `-density` in pixels an inch, or else `fallback`.
Resolution density_per_inch(const FileSettings& settings, double fallback);

/// A layout of 8-bit samples whose sides are these, rounded, once they have passed the limits.
Layout rendered_layout(const ReadContext& input, double width, double height, int channels);

}  // namespace pixwind::codecs
