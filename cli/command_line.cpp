#include "command_line.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/fail.h"
#include "base/text.h"
#include "catalogue.h"

namespace pixwind::cli {
namespace {

constexpr std::string_view kMissingTools[] = {"animate", "conjure", "display",
                                              "import",  "montage", "stream"};

bool asks_for_help(std::string_view word) {
  return word == "--help" || word == "-help" || word == "-h";
}

std::string_view program_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view as_verb(std::string_view word) {
  for (const Verb& verb : kVerbs) {
    if (word == verb.name) return verb.name;
  }
  const auto* missing = std::ranges::find(kMissingTools, word);
  return missing != std::end(kMissingTools) ? *missing : "";
}

class Parser {
 public:
  Parser(std::span<const std::string> words, const Expander& expand)
      : rest_(words.subspan(1)),
        expand_(expand),
        verb_(verb_of(words)),
        as_pixwind_(program_name(words[0]) != "magick") {
    if (!verb_.empty() && verb_ != program_name(words[0])) take();
    if (verb_ == "mogrify") line_.task = Task::Mogrify;
    if (verb_ == "identify") line_.task = Task::Identify;
    if (verb_ == "compare") line_.task = Task::Compare;
  }

  CommandLine parse() && {
    if (std::ranges::count(kMissingTools, verb_) > 0) {
      fail_usage("{}: pixwind does not have this ImageMagick tool", verb_);
    }
    if (verb_ == "devices") return parse_devices();
    if (rest_.empty()) fail_usage("nothing to do; try pixwind --help");

    while (!rest_.empty() && !answered_) {
      const std::string& word = take();
      if (options_ended_ || !looks_like_option(word)) {
        file(word);
      } else if (asks_for_help(word)) {
        answer(Task::Help, rest_.empty() ? "" : rest_[0]);
      } else if (word.starts_with("--")) {
        own_option(word);
      } else {
        magick_option(word);
      }
    }
    if (answered_) return std::move(line_);
    if (!saved_as_.empty()) {
      finish_saving();
    } else {
      takes_files_apart() ? finish_files() : finish_pipeline();
    }
    return std::move(line_);
  }

 private:
  bool takes_files_apart() const { return verb_ == "mogrify" || verb_ == "identify"; }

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
        line_.files.push_back({name, line_.pipeline, folder_, extension_});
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
    if (verb_ == "composite") finish_composite();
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

  // Unlike the operator, the tool places a resized picture by its true size.
  void finish_composite() {
    Pipeline& pipeline = line_.pipeline;
    const std::size_t offset = placement_.find_first_of("+-");
    if (offset != 0 && offset != std::string::npos) {
      pipeline.append({"(", "-clone", "0", "-resize", placement_.substr(0, offset), ")", "-swap",
                       "0,-1", "+delete"});
      placement_.erase(0, offset);
    }
    pipeline.append({"-geometry", placement_, "-swap", "0,1", "-composite"});
  }

  // The options that belong to a verb, or mean something else there.
  bool verb_option(const std::string& name) {
    if (verb_ == "mogrify" && name == "-path") {
      folder_ = take_argument(name, "a folder");
    } else if (verb_ == "mogrify" && name == "-format") {
      extension_ = take_argument(name, "an extension");
      if (extension_.starts_with('.')) extension_.erase(0, 1);
    } else if (verb_ == "composite" && name == "-geometry") {
      placement_ = take_argument(name, "REGION");
    } else if (verb_ == "composite" && (name == "-dissolve" || name == "-blend")) {
      line_.pipeline.append({"-compose", name.substr(1), "-define",
                             "compose:args=" + take_argument(name, "a percentage")});
    } else {
      return false;
    }
    return true;
  }

  void magick_option(const std::string& given) {
    const std::string name = to_lower(given);
    if (name == "-version") return answer(Task::MagickVersion);
    if (name == "-list") return answer(Task::List, take_argument(name, "a list, such as format"));
    flush_file();
    if (unused_option_.empty()) unused_option_ = quoted_text(name);
    if (verb_option(name)) return;

    const std::size_t arguments = describe_option(given).arguments.size();
    if (!rest_.empty() && rest_[0] == "--help") return answer(Task::Help, name);
    line_.quiet = line_.quiet || name == "-quiet";
    std::vector<std::string> words{name};
    while (words.size() <= arguments && !rest_.empty()) words.push_back(take());
    line_.pipeline.append(words);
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

    if (word == "--") {
      options_ended_ = true;
    } else if (name == "--device") {
      line_.run.device = value();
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
      if (line_.task != Task::Convert || verb_ == "composite") {
        fail_usage("--save-pipeline does not go with {}", verb_);
      }
      saved_as_ = value();
    } else if (name == "--trace") {
      line_.trace = value();
    } else if (word == "--recursive" || word == "--skip-existing") {
      if (verb_ != "mogrify") fail_usage("{} goes with mogrify", word);
      (word == "--recursive" ? line_.recursive : line_.skip_existing) = true;
    } else if (name == "--help") {
      answer(Task::Help, value());
    } else if (word == "--version") {
      answer(as_pixwind_ && verb_.empty() ? Task::Version : Task::MagickVersion);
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
        answer(Task::Help);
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

  std::span<const std::string> rest_;
  const Expander& expand_;
  std::string_view verb_;
  bool as_pixwind_;
  CommandLine line_;
  bool answered_ = false;
  bool options_ended_ = false;

  std::optional<std::string> last_file_;
  std::string saved_as_;
  std::string placement_ = "+0+0";

  std::string unused_option_;  ///< The first since the last file.
  std::string folder_;
  std::string extension_;
};

}  // namespace

std::string_view verb_of(std::span<const std::string> words) {
  const std::string_view by_name = as_verb(program_name(words[0]));
  return by_name.empty() && words.size() > 1 ? as_verb(words[1]) : by_name;
}

CommandLine parse_command_line(std::span<const std::string> words, const Expander& expand) {
  return Parser(words, expand).parse();
}

}  // namespace pixwind::cli
