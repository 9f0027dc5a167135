#pragma once

#include <functional>
#include <memory>
#include <string>

#include "pixwind/input.h"
#include "pixwind/run_options.h"

namespace pixwind {

/// The pages or frames of a file, each decoded only when it is asked for.
///
///     const pixwind::Pages pages("scans.tif");
///     const pixwind::Image last = clean.run_to_image({pages[pages.size() - 1]});
///
/// Pages may be read in any order, more than once, and by many threads at once. A file on disk is
/// not kept open; one that has changed since is ErrorCode::Io. Copies are cheap.
class Pages {
 public:
  /// Reads the headers of a file that is given by name, as bytes or as a stream; the last two are
  /// copied. `on_warning` is told of the file's faults, also when a page is decoded later, by one
  /// thread at a time.
  explicit Pages(const Input& file, std::function<void(const std::string&)> on_warning = {});

  int size() const;

  /// An index outside [0, size()) is ErrorCode::Usage.
  const Layout& layout(int index) const;
  const Metadata& metadata(int index) const;
  Image read(int index, const RunOptions& options = {}) const;

  /// A page for a pipeline to stream.
  Input operator[](int index) const;

 private:
  struct State;

  std::shared_ptr<const State> state_;
};

}  // namespace pixwind
