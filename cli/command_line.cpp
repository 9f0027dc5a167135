#include "command_line.h"

#include <array>
#include <charconv>

#include "core/fail.h"
#include "core/text.h"
#include "pixwind/options.h"

namespace pixwind::cli {
namespace {

constexpr std::array<std::string_view, 5> kOwnOptions{"--device", "--threads", "--explain",
                                                      "--help", "--version"};

bool asks_for_help(std::string_view word) {
  return word == "--help" || word == "-help" || word == "-h";
}

class Parser {
 public:
  explicit Parser(std::span<const std::string> words) : rest_(words) {}

  CommandLine parse() {
    if (rest_.empty()) fail_usage("nothing to do; try pixwind --help");
    if (rest_[0] == "devices") return parse_devices();
    if (rest_[0] == "convert") rest_ = rest_.subspan(1);

    while (!rest_.empty() && line_.task == Task::Convert) {
      const std::string& word = take();
      if (options_ended_ || !looks_like_option(word)) {
        flush_file();
        last_file_ = word;
      } else if (asks_for_help(word)) {
        help(rest_.empty() ? "" : rest_[0]);
      } else if (word.starts_with("--")) {
        own_option(word);
      } else {
        pipeline_option(word);
      }
    }
    if (line_.task != Task::Convert) return line_;
    if (!last_file_) fail_usage("the last word must be the output file");
    if (inputs_ == 0) {
      fail_usage("expected an input and an output file, but found only {}",
                 quoted_text(*last_file_));
    }
    line_.output = *last_file_;
    return line_;
  }

 private:
  const std::string& take() {
    const std::string& word = rest_[0];
    rest_ = rest_.subspan(1);
    return word;
  }

  // A file is the output if nothing but our own options follows it, so it waits until we know.
  void flush_file() {
    if (!last_file_) return;
    line_.pipeline.read(*std::exchange(last_file_, std::nullopt));
    ++inputs_;
  }

  void help(const std::string& topic) {
    line_.task = Task::Help;
    line_.help_topic = topic;
  }

  void pipeline_option(const std::string& name) {
    const std::size_t arguments = describe_option(name).arguments.size();
    if (!rest_.empty() && rest_[0] == "--help") return help(name);
    flush_file();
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
    } else if (name == "--help") {
      help(value());
    } else if (word == "--version") {
      line_.task = Task::Version;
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
    std::vector<std::string_view> names(kOwnOptions.begin(), kOwnOptions.end());
    for (const OptionInfo& option : options) names.emplace_back(option.name);
    const std::optional<std::string_view> nearest = nearest_word(name, names);
    return nearest ? fmt::format("; did you mean {}?", *nearest) : "";
  }

  CommandLine parse_devices() {
    line_.task = Task::Devices;
    for (const std::string& word : rest_.subspan(1)) {
      if (asks_for_help(word)) {
        help("");
      } else if (word == "--json") {
        line_.devices_style = Style::Json;
      } else {
        fail_usage("pixwind devices takes only --json, not {}", quoted_text(word));
      }
    }
    return line_;
  }

  std::span<const std::string> rest_;
  CommandLine line_;
  std::optional<std::string> last_file_;
  int inputs_ = 0;
  bool options_ended_ = false;
};

}  // namespace

CommandLine parse_command_line(std::span<const std::string> words) {
  return Parser(words).parse();
}

}  // namespace pixwind::cli
