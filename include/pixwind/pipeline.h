#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "pixwind/comparison.h"
#include "pixwind/description.h"
#include "pixwind/device_image.h"
#include "pixwind/error.h"
#include "pixwind/image.h"
#include "pixwind/input.h"
#include "pixwind/operations.h"
#include "pixwind/run_options.h"

namespace pixwind {

struct BatchOptions;
struct FileJob;
struct FileResult;
struct Tensor;
struct TensorOptions;
struct TensorSample;

namespace detail {
class PlanCache;
struct Step;
}  // namespace detail

/// A list of ImageMagick options, which runs on files or on pixels in memory.
///
///     const pixwind::Pipeline thumb("-resize 25% -unsharp 0x1");
///     thumb.run("in.jpg", "out.jpg");
///     const pixwind::Image small = thumb.run(view);
///
/// Each option is also a typed call, as in `Pipeline().resize("25%").unsharp(1.0)`: see Operations.
/// Arguments are checked as they are added. Any failure is a pixwind::Error, or std::bad_alloc.
/// Copies are cheap, and any number of threads may run one pipeline at once.
class Pipeline : public Operations<Pipeline> {
 public:
  /// @name Building

  Pipeline() = default;

  /// Options as in a shell, with quotes around an argument that holds blanks.
  explicit Pipeline(std::string_view options);

  /// Words as on the command line, without the output. A word that is no option reads a file.
  static Pipeline from_words(const std::vector<std::string>& words);

  /// Appends options: `append({"-blur", "0x2"})`. On an error, nothing is appended.
  Pipeline& append(const std::vector<std::string>& words);

  /// Appends the reading of a file, whatever its name looks like.
  Pipeline& read(const std::string& input);

  /// A typed call by its name, as list_options() describes it: `call("blur", {2.0})`. It takes the
  /// first overload that the types fit, and gives a new pipeline.
  [[nodiscard]] Pipeline call(std::string_view name, const std::vector<Argument>& arguments) const;

  /// The options of one, and then those of the other, under the settings that the first has made.
  Pipeline& operator+=(const Pipeline& more);
  friend Pipeline operator+(Pipeline first, const Pipeline& second) { return first += second; }

  /// @name As a value

  /// Whether the words are the same, but for the letter case of the options' names.
  bool operator==(const Pipeline& other) const;

  /// The options and inputs, as they were given. `-read` goes before an input that looks like an
  /// option.
  std::vector<std::string> words() const;

  /// The same in one line, quoted for a shell and for the constructor.
  std::string to_string() const;

  /// The names of the files that it reads as pictures.
  std::vector<std::string> inputs() const;

  /// The format of `pixwind --pipeline`, in UTF-8. Text that is damaged, or from a newer version
  /// of pixwind, is ErrorCode::Format.
  std::string to_json() const;
  static Pipeline from_json(std::string_view json);

  /// The same in a file, which appears whole or not at all.
  void save(const std::string& path) const;
  static Pipeline load(const std::string& path);

  /// @name Running on one picture

  /// Streams `input` through the pipeline into `output`, which appears whole or not at all. The
  /// two may be one file. Settings at the very start of the pipeline also apply to the reading.
  void run(const std::string& input, const std::string& output,
           const RunOptions& options = {}) const;

  /// The result has the input's sample type, unless `-depth` or `-thumbnail` changes it.
  Image run(const ImageView& input, const RunOptions& options = {}) const;

  /// The same, with the metadata carried along; its palette class picks the default filter.
  Image run(const Image& input, const RunOptions& options = {}) const;

  /// Writes into the caller's memory, which must have the result's size and channels, and may
  /// have any sample type. It may overlap the input, at the cost of a copy.
  void run(const ImageView& input, const MutableImageView& output,
           const RunOptions& options = {}) const;

  /// On the picture's device, where the result stays.
  DeviceImage run(const DeviceImage& input, const RunOptions& options = {}) const;

  /// @name Running on any inputs
  /// The list may be empty for a pipeline that reads its own. A result that is one picture fails
  /// if the pipeline gives more, or none.

  Image run_to_image(const Inputs& inputs, const RunOptions& options = {}) const;
  std::vector<Image> run_to_images(const Inputs& inputs, const RunOptions& options = {}) const;
  DeviceImage run_to_device(const Inputs& inputs, const RunOptions& options = {}) const;

  void run_to_view(const Inputs& inputs, const MutableImageView& output,
                   const RunOptions& options = {}) const;

  /// The same, into the memory that `provide` gives once the result's layout is known. It is called
  /// on the calling thread, and its exceptions are passed on.
  using ViewProvider = std::function<MutableImageView(const Layout& result)>;
  void run_to_view(const Inputs& inputs, const ViewProvider& provide,
                   const RunOptions& options = {}) const;

  void run_to_file(const Inputs& inputs, const std::string& output,
                   const RunOptions& options = {}) const;

  /// The contents of a file. `format` is an extension such as "png", or empty for the format that
  /// the first picture was read from. Several pictures need a format that holds pages.
  std::vector<std::uint8_t> run_to_bytes(const Inputs& inputs, std::string_view format,
                                         const RunOptions& options = {}) const;

  /// The same into a stream, which gets the bytes on the calling thread once the run has succeeded.
  void run_to_stream(const Inputs& inputs, std::ostream& output, std::string_view format,
                     const RunOptions& options = {}) const;

  /// @name Running on many files

  /// Does run_to_file() for each job, side by side, and gives their results in order; see
  /// pixwind/batch.h. This is the fastest way through many files: a GPU gets them many at once, and
  /// "auto" counts them all against its start. A job that fails does so alone. Only a missing
  /// device, cancellation and the callbacks' exceptions are thrown.
  ///
  /// No job's output may be another's input or output. A job whose numbered results would replace
  /// one fails.
  std::vector<FileResult> run_many(const std::vector<FileJob>& jobs,
                                   const BatchOptions& options) const;
  std::vector<FileResult> run_many(const std::vector<FileJob>& jobs) const;

  /// Runs on each sample, and gives the results as one tensor of RGB pictures; see
  /// pixwind/tensor.h. They must have one size. Each is rounded to 8 bits first; gray and CMYK
  /// become RGB, and alpha is dropped. On an NVIDIA GPU the tensor is CUDA's memory, and elsewhere
  /// the host's. An error names its sample by number.
  Tensor batch(const std::vector<TensorSample>& samples, const TensorOptions& options) const;

  /// @name Running on the pipeline's own inputs
  /// Operators before the first input wait for it.

  void write(const std::string& output, const RunOptions& options = {}) const;

  /// What is known of each picture. Only headers are read, unless an operator needs pixels to find
  /// a size.
  std::vector<Description> describe(const RunOptions& options = {}) const;

  /// The same as text, as ImageMagick's `identify` prints it. `-format` chooses the text.
  std::string identify(const RunOptions& options = {}) const;

  /// Measures two pictures by the pipeline's `-metric`. Unless `difference` is empty, a picture of
  /// where they differ is written there.
  Comparison compare(const std::string& difference = {}, const RunOptions& options = {}) const;

 private:
  friend class Run;

  using Steps = std::vector<std::shared_ptr<const detail::Step>>;

  Pipeline& add_steps(const Steps& steps);

  Steps steps_;
  std::shared_ptr<detail::PlanCache> plan_cache_;
};

/// The first picture of a file, with its metadata. Only that one is decoded.
Image read_image(const std::string& input);

/// The same, for any input.
Image read_input(const Input& input, const RunOptions& options = {});

/// The file name's extension decides the format.
void write_image(const std::string& output, const ImageView& image, const Metadata& metadata = {});

}  // namespace pixwind
