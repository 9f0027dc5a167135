#include "command_line.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/fail.h"
#include "base/text.h"
#include "base/unsupported.h"
#include "catalogue.h"
#include "review.h"
#include "verb_options.h"

namespace pixwind::cli {
namespace {

constexpr std::string_view kReadingSettings[] = {"-limit", "-size", "-depth", "-density",
                                                 "-define"};

bool asks_for_help(std::string_view word) {
  return word == "--help" || word == "-help" || word == "-h";
}

std::string_view program_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view as_verb(std::string_view word) {
  const auto* own = std::ranges::find(kOwnVerbs, word);
  return own != std::end(kOwnVerbs) ? *own : magick_verb(word);
}

// Where a verb would stand: after any of our own options, with their values.
std::size_t verb_place(std::span<const std::string> words) {
  std::size_t place = 1;
  for (; place < words.size() && words[place].starts_with("--"); ++place) {
    if (words[place] == "--" || words[place] == "--help") break;
    for (const OptionInfo& option : own_options()) {
      if (option.name == words[place]) {
        place += option.arguments.size();
        break;
      }
    }
  }
  return place;
}

void ask_for_previews(CommandLine& line) {
  const Pipeline setting(kReviewSetting);
  line.pipeline = setting + line.pipeline;
  for (FileTask& file : line.files) file.options = setting + file.options;
}

class Parser {
 public:
  Parser(std::span<const std::string> words, const Expander& expand)
      : words_(words.begin() + 1, words.end()),
        expand_(expand),
        verb_(verb_of(words)),
        verb_options_(verb_) {
    if (!verb_.empty() && verb_ != program_name(words[0])) {
      words_.erase(words_.begin() + static_cast<std::ptrdiff_t>(verb_place(words)) - 1);
    }
    rest_ = words_;
    line_.verb = verb_;
    line_.through_link = is_link_name(words[0]);
    if (verb_ == "mogrify") line_.task = Task::Mogrify;
    if (verb_ == "identify") line_.task = Task::Identify;
    if (verb_ == "compare") line_.task = Task::Compare;
  }

  CommandLine parse() && {
    if (std::ranges::count(kMissingTools, verb_) > 0) {
      line_.lacks = {fmt::format("{}: pixwind does not have this ImageMagick tool", verb_)};
      line_.magick_words = words_;
      return std::move(line_);
    }
    if (verb_ == "devices") return parse_devices();
    if (verb_ == "serve") return parse_serve();
    if (rest_.empty()) fail_usage("nothing to do; try pixwind --help");

    while (!rest_.empty() && !answered_) take_item();
    if (answered_) return std::move(line_);
    if (!line_.lacks.empty()) {
      line_.output = last_file_.value_or("");
      return std::move(line_);
    }
    if (!saved_as_.empty()) {
      finish_saving();
    } else {
      takes_files_apart() ? finish_files() : finish_pipeline();
    }
    if (!line_.review.empty()) ask_for_previews(line_);
    return std::move(line_);
  }

 private:
  bool takes_files_apart() const { return verb_ == "mogrify" || verb_ == "identify"; }

  // Takes a file, or an option with its arguments.
  void take_item() {
    const std::span<const std::string> before = rest_;
    const std::string& word = take();
    if (options_ended_ || !looks_like_option(word)) {
      file(word);
    } else if (word == "--" && line_.through_link) {
      file(take_argument(word, "a file"));  // to ImageMagick, it holds only for the next word
    } else if (asks_for_help(word)) {
      // Clients learn the options from -help, so that lists them all.
      answer(Task::Help, !rest_.empty() ? rest_[0] : word == "-help" ? "" : std::string(verb_));
    } else if (word.starts_with("--")) {
      return own_option(word);
    } else {
      magick_option(word);
    }
    const auto taken = before.first(before.size() - rest_.size());
    line_.magick_words.insert(line_.magick_words.end(), taken.begin(), taken.end());
  }

  const std::string& take() {
    const std::string& word = rest_[0];
    rest_ = rest_.subspan(1);
    return word;
  }

  const std::string& take_argument(std::string_view option, std::string_view what) {
    if (rest_.empty()) fail_usage("{} must be followed by {}", option, what);
    return take();
  }

  void answer(Task task, const std::string& topic = "") {
    line_.task = task;
    line_.topic = topic;
    answered_ = true;
  }

  void file(const std::string& word) {
    unused_option_.clear();
    if (takes_files_apart()) {
      for (const std::string& name : expand_(word)) {
        line_.files.push_back(
            {name, line_.pipeline, verb_options_.folder, verb_options_.extension});
      }
    } else {
      flush_file();
      last_file_ = word;
    }
  }

  // A file is the output if nothing but our own options follows it, so it waits until we know.
  void flush_file() {
    if (!last_file_) return;
    for (const std::string& name : expand_(*last_file_)) line_.pipeline.read(name);
    last_file_.reset();
  }

  void finish_files() {
    if (line_.files.empty()) fail_usage("{} needs a file, after any options", verb_);
    if (unused_option_.empty()) return;
    const std::string fault = fmt::format("{} has no effect after the last file", unused_option_);
    if (verb_ == "mogrify") fail_usage("{}; put the files last", fault);
    line_.warnings.push_back(fault);
  }

  void finish_pipeline() {
    if (!last_file_) fail_usage("the last word must be the output file");
    const std::size_t inputs = line_.pipeline.inputs().size();
    // Else the second picture would be taken for the output, and written over.
    if ((verb_ == "compare" || verb_ == "composite") && inputs < 2 &&
        std::ranges::count(line_.pipeline.words(), "(") == 0) {
      fail_usage("{} takes two pictures and then an output, which may be null:", verb_);
    }
    if (inputs == 0) {
      fail_usage("expected an input and an output file, but found only {}",
                 quoted_text(*last_file_));
    }
    line_.output = *last_file_;
    append(verb_options_.closing_words());
  }

  void finish_saving() {
    if (last_file_) {
      fail_usage("--save-pipeline runs nothing, and takes no output such as {}",
                 quoted_text(*last_file_));
    }
    line_.task = Task::SavePipeline;
    line_.output = saved_as_;
  }

  void add_pipeline(const std::string& path) {
    flush_file();
    if (unused_option_.empty()) unused_option_ = "--pipeline";
    line_.pipeline += Pipeline::load(path);
  }

  // Notes bad usage as something that ImageMagick may have.
  bool attempt(const std::function<void()>& work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::Usage && !is_unsupported(error)) throw;
      line_.lacks.emplace_back(error.what());
      return false;
    }
  }

  bool append(const std::vector<std::string>& words) {
    return words.empty() || attempt([&] { line_.pipeline.append(words); });
  }

  void magick_option(const std::string& given) {
    const std::string name = to_lower(given);
    if (name == "-version") return answer(Task::MagickVersion);
    if (name == "-list") return answer(Task::List, take_argument(name, "a list, such as format"));
    // The arguments of an option that we lack are taken for files, and may be numbers with a sign.
    if (!line_.lacks.empty() && (name[1] == '.' || (name[1] >= '0' && name[1] <= '9'))) return;
    flush_file();
    if (unused_option_.empty()) unused_option_ = quoted_text(name);
    if (!rest_.empty() && rest_[0] == "--help") return answer(Task::Help, name);
    if (const std::optional<std::size_t> count = verb_options_.arguments_of(name)) {
      return verb_options_.take(name, count == 0 ? "" : take_argument(name, "its argument"));
    }

    std::size_t count = 0;
    if (!attempt([&] { count = describe_option(given).arguments.size(); })) return;
    std::vector<std::string> words{name};
    while (words.size() <= count && !rest_.empty()) words.push_back(take());
    if (append(words)) take_note_of(words);
  }

  void take_note_of(const std::vector<std::string>& words) {
    const std::string& name = words[0];
    if (name == "-quiet") line_.quiet = true;
    if (name.substr(1) == "verbose") line_.verbose = name[0] == '-';
    if (name.substr(1) == "monitor") line_.monitor = name[0] == '-';
    if (name.substr(1) == "write") line_.side_outputs.push_back(words[1]);
    if (name.substr(1) == "write" || name == "-print" || name == "-identify") line_.prints = true;
    if (std::ranges::count(kReadingSettings, name) > 0) {
      line_.reading_words.insert(line_.reading_words.end(), words.begin(), words.end());
    }
  }

  void own_option(std::string_view word) {
    const std::size_t equals = word.find('=');
    const std::string_view name = word.substr(0, equals);
    std::optional<std::string> attached;
    if (equals != std::string_view::npos) attached = word.substr(equals + 1);
    const auto value = [&] {
      std::string text = attached ? *attached : rest_.empty() ? "" : take();
      if (text.empty()) fail_usage("{} must be followed by a value", name);
      return text;
    };

    if (name != "--device" && name != "--threads" && name != "--explain")
      line_.needs_pixwind = true;
    if (word == "--") {
      options_ended_ = true;
    } else if (name == "--device") {
      line_.run.device = value();
      if (line_.run.device.starts_with("opencl")) line_.needs_pixwind = true;
    } else if (name == "--threads") {
      line_.run.threads = thread_count(value());
    } else if (name == "--explain") {
      if (attached && *attached != "json") fail_usage("--explain takes =json or nothing");
      line_.explain = attached ? Style::Json : Style::Text;
    } else if (word == "--json") {
      if (!takes_files_apart()) fail_usage("--json goes with mogrify, identify or devices");
      line_.style = Style::Json;
    } else if (name == "--pipeline") {
      add_pipeline(value());
    } else if (name == "--save-pipeline") {
      if (line_.task != Task::Convert || verb_ == "composite" || verb_ == "montage") {
        fail_usage("--save-pipeline does not go with {}", verb_);
      }
      saved_as_ = value();
    } else if (name == "--findings" || name == "--review") {
      (name == "--review" ? line_.review : line_.findings) = value();
    } else if (name == "--trace") {
      line_.trace = value();
    } else if (word == "--recursive" || word == "--skip-existing") {
      if (verb_ != "mogrify") fail_usage("{} goes with mogrify", word);
      (word == "--recursive" ? line_.recursive : line_.skip_existing) = true;
    } else if (name == "--help") {
      answer(Task::Help, value());
    } else if (word == "--version") {
      answer(!line_.through_link && verb_.empty() ? Task::Version : Task::MagickVersion);
    } else {
      fail_usage("unknown option {}{}", quoted_text(word), hint(name));
    }
  }

  static int thread_count(const std::string& text) {
    int count = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, count).ptr != end || count < 1) {
      fail_usage("--threads {}: expected a whole number of 1 or more", quoted_text(text));
    }
    return count;
  }

  static std::string hint(std::string_view name) {
    const std::vector<OptionInfo> options = list_options();
    const std::vector<OptionInfo> own = own_options();
    std::vector<std::string_view> names;
    names.reserve(own.size() + options.size());
    for (const OptionInfo& option : own) names.emplace_back(option.name);
    for (const OptionInfo& option : options) names.emplace_back(option.name);
    const std::optional<std::string_view> nearest = nearest_word(name, names);
    return nearest ? fmt::format("; did you mean {}?", *nearest) : "";
  }

  CommandLine parse_devices() {
    line_.task = Task::Devices;
    for (const std::string& word : rest_) {
      if (asks_for_help(word)) {
        answer(Task::Help, "devices");
      } else if (word == "--json") {
        line_.style = Style::Json;
      } else if (word == "--calibrate") {
        line_.calibrate = true;
      } else {
        fail_usage("pixwind devices takes only --json and --calibrate, not {}", quoted_text(word));
      }
    }
    return line_;
  }

  CommandLine parse_serve() {
    line_.task = Task::Serve;
    while (!rest_.empty()) {
      const std::string& word = take();
      if (asks_for_help(word)) {
        answer(Task::Help, "serve");
      } else if (word.starts_with("--device") || word.starts_with("--threads")) {
        own_option(word);
      } else {
        fail_usage("pixwind serve takes only --device and --threads, not {}", quoted_text(word));
      }
    }
    return line_;
  }

  std::vector<std::string> words_;  // without the program and the verb
  std::span<const std::string> rest_;
  const Expander& expand_;
  std::string_view verb_;
  VerbOptions verb_options_;
  CommandLine line_;
  bool answered_ = false;
  bool options_ended_ = false;

  std::optional<std::string> last_file_;
  std::string saved_as_;

  std::string unused_option_;  ///< The first since the last file.
};

}  // namespace

std::string_view verb_of(std::span<const std::string> words) {
  const std::string_view by_name = as_verb(program_name(words[0]));
  if (!by_name.empty()) return by_name;
  const std::size_t place = verb_place(words);
  return place < words.size() ? as_verb(words[place]) : "";
}

bool is_link_name(std::string_view path) {
  return program_name(path) == "magick" || !magick_verb(program_name(path)).empty();
}

CommandLine parse_command_line(std::span<const std::string> words, const Expander& expand) {
  return Parser(words, expand).parse();
}

}  // namespace pixwind::cli
