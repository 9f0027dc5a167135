#include "codecs/common/renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "codecs/common/loaded_library.h"
#include "core/watch.h"

namespace pixwind::codecs {
namespace {

// What a renderer may take beside the memory limit, for its libraries, fonts and threads' stacks.
constexpr std::int64_t kRendererOwnBytes = 512 << 20;

}  // namespace

OpenableInput::OpenableInput(SharedReadContext input) : input_(std::move(input)) {
  if (!input_->file.path().empty()) return;
  io::Reader reader(input_->file);
  copy_.emplace();
  while (reader.remaining() > 0) copy_->append(reader.next());
}

Bytes OpenableInput::run(std::vector<std::string> words, std::string_view package) const {
  const io::Reader unchanged(input_->file);  // it throws if the path now leads to another file
  const std::string program = words[0];
  const std::int64_t memory = std::min(input_->settings.limits.memory_bytes, std::int64_t{1} << 60);
  const std::optional<system::ProgramResult> result =
      system::run_program({std::move(words), path(), memory + kRendererOwnBytes, check_cancelled});
  if (!result) refuse_for_lack_of(input_->file.name(), "the program " + program, package);
  if (!result->succeeded) {
    const std::vector<std::string_view> lines = split(result->errors, "\r\n");
    constexpr std::size_t kLongestCause = 200;
    input_->refuse(fmt::format("{} cannot draw it: {}", program,
                               lines.empty() ? "it gave up, perhaps at the memory limit"
                                             : lines[0].substr(0, kLongestCause)));
  }
  const std::int64_t size = result->output.size();
  input_->check_memory(size);
  return result->output.contents(size);
}

Resolution density_per_inch(const FileSettings& settings, double fallback) {
  const Resolution given = settings.density.value_or(Resolution{fallback, fallback});
  const double factor = given.unit == ResolutionUnit::PerCentimetre ? 2.54 : 1;
  return {given.x * factor, given.y * factor, ResolutionUnit::PerInch};
}

Layout rendered_layout(const ReadContext& input, double width, double height, int channels) {
  const auto side = [](double length) {  // halves go down, as in ImageMagick
    return length > 0 ? static_cast<std::int64_t>(std::clamp(std::ceil(length - 0.5), 1.0, 1e15))
                      : 0;
  };
  input.check_size(side(width), side(height));
  input.check_memory(3 * 4 * side(width) *
                     side(height));  // the renderer's, its output, and the page
  return {static_cast<int>(side(width)), static_cast<int>(side(height)), channels};
}

}  // namespace pixwind::codecs
