#include "hand_over.h"

#include <algorithm>
#include <cstdio>

#include "base/text.h"
#include "base/unsupported.h"
#include "imagemagick.h"
#include "pixwind/pixwind.h"
#include "platform/file.h"
#include "platform/process.h"
#include "platform/system.h"
#include "reports.h"
#include "tasks.h"

namespace pixwind::cli {
namespace {

std::vector<std::string> inputs_of(const CommandLine& line) {
  std::vector<std::string> names = line.pipeline.inputs();
  for (const FileTask& file : line.files) names.push_back(file.name);
  return names;
}

std::string known_extension(const std::string& path) {
  static const std::vector<FormatInfo> formats = list_formats();
  std::string extension = to_lower(path.substr(path.rfind('.') + 1));
  const auto has_it = [&](const FormatInfo& format) {
    return std::ranges::count(format.words, extension) > 0;
  };
  return std::ranges::any_of(formats, has_it) ? extension : "";
}

std::vector<std::string> outputs_of(const CommandLine& line) {
  std::vector<std::string> names = line.side_outputs;
  if (!line.output.empty()) names.push_back(line.output);
  for (const FileTask& file : line.files) {
    if (line.task != Task::Mogrify) break;
    // A file whose extension names no format keeps its own.
    const std::string extension =
        file.extension.empty() ? known_extension(split_file_name(file.name).path) : file.extension;
    if (extension.empty()) continue;
    std::string name = "*." + extension;
    if (names.empty() || names.back() != name) names.push_back(std::move(name));
  }
  return names;
}

// Such as "-", "png:-[0]", "label:@-" or "fd:0".
bool is_standard_input(std::string_view word) {
  if (word.ends_with(']')) word = word.substr(0, word.rfind('['));
  return word == "-" || word.ends_with(":-") || word.ends_with("@-") || word.ends_with("fd:0") ||
         word.ends_with("/dev/stdin");
}

// What is read from a pipe or written to one cannot be taken back.
bool is_stream(const std::string& name) {
  const std::string path = split_file_name(name).path;
  const std::optional<io::FileStatus> status = io::status_of(path);
  return status ? status->kind == io::FileStatus::Kind::Other
                : is_standard_input(name) || path.find("fd:") != std::string::npos;
}

/// A command that may have to go to ImageMagick.
class Attempt {
 public:
  explicit Attempt(const CommandLine& line) : line_(line), lacks_(line.lacks) {
    const bool runs = line.task == Task::Convert || line.task == Task::Mogrify ||
                      line.task == Task::Identify || line.task == Task::Compare ||
                      line.task == Task::List;
    if (!line.needs_pixwind && (runs || !lacks_.empty())) {
      fallback_ = find_fallback(line.verb, line.through_link);
    }
    // A "-" may also be an output.
    const std::vector<std::string> outputs =
        line.files.empty() ? outputs_of(line) : line.side_outputs;
    if (!fallback_.empty() && std::ranges::count_if(line.magick_words, is_standard_input) >
                                  std::ranges::count_if(outputs, is_standard_input)) {
      rewind_input_ = system::keep_standard_input(system::physical_memory_bytes());
    }
  }

  int run() {
    if (!lacks_.empty() || (!fallback_.empty() && writes_as_it_goes())) {
      survey();
      if (!lacks_.empty() && !refusal_ && !fallback_.empty()) hand_over();
      if (!line_.lacks.empty()) refuse(ErrorCode::Usage);
      fallback_.clear();
      lacks_.clear();
    }
    try {
      return perform(line_);
    } catch (const Error& error) {
      if (!is_unsupported(error)) throw;
      lacks_ = {error.what()};
      survey();
      const auto is_lost = [&](const std::string& name) { return !can_read_again(name); };
      if (!refusal_ && !fallback_.empty() && std::ranges::none_of(inputs_of(line_), is_lost)) {
        hand_over();
      }
      refuse(error.code());
    }
  }

 private:
  // Any other command can simply be tried, since its outputs appear only once it has succeeded.
  bool writes_as_it_goes() const {
    if (line_.task == Task::List) return false;
    return line_.task != Task::Convert || line_.prints || is_stream(line_.output) ||
           std::ranges::any_of(inputs_of(line_),
                               [&](const std::string& name) { return !can_read_again(name); });
  }

  bool can_read_again(const std::string& name) const {
    return is_standard_input(name) ? rewind_input_ != nullptr : !is_stream(name);
  }

  // Other errors, such as that of a missing file, are for whoever then runs the command.
  void note(const std::function<void()>& check) {
    try {
      check();
    } catch (const Error& error) {
      if (is_unsupported(error)) {
        if (std::ranges::count(lacks_, error.what()) == 0) lacks_.emplace_back(error.what());
      } else if (!refusal_ &&
                 (error.code() == ErrorCode::Limit || error.code() == ErrorCode::Format)) {
        refusal_ = error;
      }
    }
  }

  // Reads the headers of the inputs, and the names of the outputs.
  void survey() {
    for (const std::string& name : inputs_of(line_)) {
      note([&] {
        check_input_name(name);
        if (!can_read_again(name)) return;
        if (rewind_input_) rewind_input_();
        Pipeline::from_words(line_.reading_words).read(name).describe({.device = "cpu"});
      });
    }
    if (rewind_input_) rewind_input_();
    for (const std::string& name : outputs_of(line_)) note([&] { check_output_name(name); });
    const auto is_raw = [](const std::string& lack) { return lack.ends_with("camera raw files"); };
    if (!refusal_ && std::ranges::any_of(lacks_, is_raw) && replaces_an_input()) {
      refusal_ = Error(ErrorCode::Format,
                       "ImageMagick is not asked, since it would lose the sensor's data");
    }
  }

  bool replaces_an_input() const {
    const auto is_in_place = [](const FileTask& file) {
      return file.folder.empty() && file.extension.empty();
    };
    if (line_.task == Task::Mogrify) return std::ranges::any_of(line_.files, is_in_place);
    const auto path_of = [](const std::string& name) {
      return io::canonical_path(split_file_name(name).path);
    };
    return std::ranges::count(inputs_of(line_), path_of(line_.output), path_of) > 0;
  }

  [[noreturn]] void hand_over() {
    if (line_.explain)
      std::fputs(format_hand_over(fallback_[0], lacks_, *line_.explain).c_str(), stderr);
    fallback_.insert(fallback_.end(), line_.magick_words.begin(), line_.magick_words.end());
    // So that a script which stands in for ImageMagick, and calls pixwind, makes no circle.
    system::become_program(fallback_, "PIXWIND_FALLBACK", "off");
  }

  [[noreturn]] void refuse(ErrorCode code) {
    if (refusal_) lacks_.emplace_back(refusal_->what());
    const std::optional<std::string> named = system::environment("PIXWIND_FALLBACK");
    if (named && named != "off" && find_fallback(line_.verb, false).empty()) {
      lacks_.push_back(fmt::format("PIXWIND_FALLBACK: {} is no ImageMagick that can be run",
                                   quoted_text(*named)));
    }
    throw Error(code,
                join(std::vector<std::string_view>(lacks_.begin(), lacks_.end()), "\npixwind: "));
  }

  const CommandLine& line_;
  std::vector<std::string> lacks_;
  std::optional<Error> refusal_;  // by a limit or a policy, or of a damaged file
  std::vector<std::string> fallback_;
  std::function<void()> rewind_input_;
};

}  // namespace

int perform_or_hand_over(const CommandLine& line) {
  return Attempt(line).run();
}

}  // namespace pixwind::cli
