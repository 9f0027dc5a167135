#pragma once

#include <array>
#include <functional>
#include <string>

#include "codecs/common/bytes.h"

namespace pixwind::fuzz {

using codecs::Bytes;
using codecs::ByteSpan;

struct Target {
  std::string_view name;

  /// Returns whether the input was accepted. Any exception that leaves it is a finding.
  bool (*run)(ByteSpan input);

  /// Inputs that are accepted, and between them reach most of the code.
  std::vector<Bytes> (*seeds)();
};

/// The contents of a picture file, which is read and then written in some format.
extern const Target kFiles;

/// An EXIF block or an ICC profile.
extern const Target kMetadata;

/// A file's name, or the argument of an option about files.
extern const Target kNames;

/// Options as in a shell, with their sizes, colours and kernels.
extern const Target kOptions;

/// A whole command line, with the program's name, which is only parsed.
extern const Target kCommandLines;

/// A file or an EXIF block, as `identify` reads it.
extern const Target kDescriptions;

/// The argument of `-draw`.
extern const Target kDrawings;

/// A pipeline as JSON.
extern const Target kPipelines;

/// An expression of `-fx` and `%[fx:]`.
extern const Target kExpressions;

/// An animation, an icon or a TGA, read as the command or as the library does.
extern const Target kContainers;

/// What pixwind parses itself of an SVG, a PDF's page or a data URI.
extern const Target kDocuments;

inline const std::array kTargets = {&kContainers, &kDocuments, &kFiles,        &kMetadata,
                                    &kNames,      &kOptions,   &kCommandLines, &kDescriptions,
                                    &kDrawings,   &kPipelines, &kExpressions};

/// Whether parsing these options could open a file: a profile, a kernel or a pipeline.
bool is_read_while_parsing(std::span<const std::string> words);

/// Without this, nearly every change to a PNG would stop at a checksum.
void repair_png_checksums(Bytes& file);

/// Throws std::logic_error, which no target catches, unless the promise is kept.
void expect(bool kept, const char* promise);

/// Returns false if `work` throws an Error, whose message must be one line.
bool accepts(const std::function<void()>& work);

}  // namespace pixwind::fuzz
