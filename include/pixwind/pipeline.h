#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pixwind/comparison.h"
#include "pixwind/description.h"
#include "pixwind/error.h"
#include "pixwind/image.h"
#include "pixwind/report.h"

namespace pixwind {

/// How a pipeline runs. Nothing here changes a pixel of the result.
struct RunOptions {
  /// "auto", "cpu", "opencl" or "opencl:N"; for checking, also "reference" and "cpu:SET" with an
  /// instruction set. Empty means PIXWIND_DEVICE, else "auto". A device that is named is used, or
  /// the run fails.
  std::string device;

  /// 0 means PIXWIND_THREADS, else every core that the process may use.
  int threads = 0;

  /// The rows that are computed at once; 0 lets pixwind choose.
  int band_rows = 0;

  /// If given, is overwritten with what ran where.
  Report* report = nullptr;

  /// Told of faults that did not stop the work. Calls may come from other threads, one at a time.
  std::function<void(const std::string&)> on_warning;

  /// Whether the report also times each step, transfer and band. That costs a GPU its overlap.
  bool time_steps = false;

  /// How many more runs like this one the calling thread will make, if that is known. "auto" then
  /// starts a GPU at once if they will repay it; otherwise only once earlier runs would have. Runs
  /// that give it also wait for each other, to keep within the memory limit together.
  std::optional<int> runs_to_come;
};

/// A list of ImageMagick options, which runs on files or on pixels in memory.
///
///     const pixwind::Pipeline thumb("-resize 25% -unsharp 0x1");
///     thumb.run("in.jpg", "out.jpg");
///     const pixwind::Image small = thumb.run(view);
///
/// Arguments are checked as they are added. Any failure is a pixwind::Error, or std::bad_alloc.
/// Copies are cheap, and any number of threads may run one pipeline at once.
class Pipeline {
 public:
  Pipeline() = default;

  /// Options as in a shell, with quotes around an argument that holds blanks.
  explicit Pipeline(std::string_view options);

  /// Words as on the command line, without the output. A word that is no option reads a file.
  static Pipeline from_words(const std::vector<std::string>& words);

  /// Appends options: `append({"-blur", "0x2"})`. On an error, nothing is appended.
  Pipeline& append(const std::vector<std::string>& words);

  /// Appends the reading of a file, whatever its name looks like.
  Pipeline& read(const std::string& input);

  /// Streams `input` through the pipeline into `output`, which appears whole or not at all. The
  /// two may be one file. Settings at the very start of the pipeline also apply to the reading.
  void run(const std::string& input, const std::string& output,
           const RunOptions& options = {}) const;

  /// The same, for a pipeline that reads its own inputs. Operators before the first input wait
  /// for it.
  void write(const std::string& output, const RunOptions& options = {}) const;

  /// The result has the input's sample type, unless `-depth` or `-thumbnail` changes it.
  Image run(const ImageView& input, const RunOptions& options = {}) const;

  /// The same, with the metadata carried along; its palette class picks the default filter.
  Image run(const Image& input, const RunOptions& options = {}) const;

  /// Writes into the caller's memory, which must have the result's size and channels, and may
  /// have any sample type. It may overlap the input, at the cost of a copy.
  void run(const ImageView& input, const MutableImageView& output,
           const RunOptions& options = {}) const;

  /// What is known of each picture that a pipeline with its own inputs gives. Only headers are
  /// read, unless an operator needs pixels to find a size.
  std::vector<Description> describe(const RunOptions& options = {}) const;

  /// The same as text, as ImageMagick's `identify` prints it. `-format` chooses the text.
  std::string identify(const RunOptions& options = {}) const;

  /// Measures the two pictures that a pipeline with its own inputs gives, by its `-metric`. Unless
  /// `difference` is empty, a picture of where they differ is written there.
  Comparison compare(const std::string& difference = {}, const RunOptions& options = {}) const;

  /// The options and inputs, as they were given.
  std::vector<std::string> words() const;

 private:
  struct Step;

  std::vector<std::shared_ptr<const Step>> steps_;
};

/// The first picture of a file, with its metadata.
Image read_image(const std::string& input);

/// The file name's extension decides the format.
void write_image(const std::string& output, const ImageView& image, const Metadata& metadata = {});

}  // namespace pixwind
