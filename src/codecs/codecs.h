#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/defines.h"
#include "core/limits.h"
#include "core/rows.h"

/// Files as row sources and sinks. This header is all that the rest of the library sees of them.
/// Every error names the file and the cause.
namespace pixwind::codecs {

/// The settings that reading and writing depend on.
struct FileSettings {
  std::optional<int> quality;
  Defines defines;
  Limits limits;
  int threads = 1;

  /// Told of a fault that did not stop the work, from any thread. It may throw, to make it one.
  std::function<void(const std::string&)> warn;
};

/// The pictures that `name` stands for, in order; never none. Only headers are read here.
std::vector<std::unique_ptr<RowSource>> open_input(const std::string& name,
                                                   const FileSettings& settings);

/// The file or files that a list of pictures goes into. They appear whole at commit(), or not at
/// all, so an input may be its own output.
class Output {
 public:
  virtual ~Output() = default;

  /// The layout in which the format takes this picture: the same size, with perhaps another sample
  /// type, no alpha (it is dropped), gray as RGB, or RGB as gray (its luma).
  virtual Layout layout_for(const PictureInfo& picture) const = 0;

  /// Starts the next picture, whose layout is layout_for()'s. The one before must be finished.
  virtual std::unique_ptr<RowSink> add(const PictureInfo& picture) = 0;

  virtual void commit() = 0;
};

/// Throws at once if `name` asks for a format that cannot be written. `count` pictures will follow.
std::unique_ptr<Output> open_output(const std::string& name, int count,
                                    const FileSettings& settings);

}  // namespace pixwind::codecs
