#include "ops/job/site_files.h"

#include <pugixml.hpp>

#include "base/fail.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/temporary.h"

namespace pixwind::ops {
namespace {

constexpr int kDeepestInclusion = 8;

void add_rules(const std::string& path, int depth, std::vector<PolicyRule>& rules) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_file(path.c_str());
  if (!parsed || depth > kDeepestInclusion) {
    fail(ErrorCode::Format, "{}: cannot be read as a policy: {}", io::printable(path),
         parsed ? "it includes itself" : parsed.description());
  }
  for (const pugi::xpath_node& found : document.select_nodes("//policy | //include")) {
    const auto text = [&](const char* name) -> std::string {
      return found.node().attribute(name).value();
    };
    if (const std::string file = text("file"); !file.empty()) {
      const std::string included = file.starts_with('/') ? file : io::folder_of(path) + "/" + file;
      if (io::exists(included)) add_rules(included, depth + 1, rules);
    } else {
      rules.push_back({path, to_lower(text("domain")), to_lower(text("name")), text("value"),
                       text("rights"), text("pattern"),
                       equal_ignoring_case(text("stealth"), "true")});
    }
  }
}

std::string capitalised(std::string_view word) {
  std::string text = to_lower(word);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] -= 'a' - 'A';
  return text;
}

// "16KP", or in bytes, "256MiB".
std::string amount_text(std::int64_t amount, char unit) {
  if (amount >= Site::highest_limits().disk_bytes) return "unlimited";
  const double step = unit == 'B' ? 1024 : 1000;
  auto value = static_cast<double>(amount);
  std::size_t power = 0;
  for (; value >= step; value /= step) ++power;
  return fmt::format("{:g}{}{}{}", value,
                     std::string_view(" KMGTP").substr(power, power > 0 ? 1 : 0),
                     power > 0 && unit == 'B' ? "i" : "", unit);
}

}  // namespace

std::vector<PolicyRule> read_policy(const std::string& path) {
  std::vector<PolicyRule> rules;
  add_rules(path, 0, rules);
  return rules;
}

std::optional<std::string> site_font(std::string_view name) {
  for (const std::string& folder : site().folders) {
    pugi::xml_document document;
    document.load_file((folder + "/type.xml").c_str());
    for (const pugi::xml_node type : document.child("typemap").children("type")) {
      const std::string file = type.attribute("glyphs").value();
      if (equal_ignoring_case(type.attribute("name").value(), name) && io::exists(file))
        return file;
    }
  }
  return std::nullopt;
}

std::string policy_list() {
  std::string text;
  std::string_view file;
  for (const PolicyRule& rule : site().rules) {
    if (rule.is_hidden) continue;
    if (rule.file != file) text += fmt::format("\nPath: {}\n", file = rule.file);
    text += fmt::format("  Policy: {}\n", capitalised(rule.domain));
    if (!rule.name.empty()) {
      text += fmt::format("    name: {}\n    value: {}\n", rule.name, rule.value);
      continue;
    }
    text += "    rights: ";
    for (const std::string_view right : split(rule.rights, "|, ")) text += capitalised(right) + " ";
    text += fmt::format("\n    pattern: {}\n", rule.pattern);
  }
  return text.empty() ? "\nPath: [built-in]\n  Policy: Undefined\n    rights: None \n" : text;
}

std::string resource_list(int threads) {
  const Limits& limits = site().limits;
  const std::optional<double> seconds = site().seconds;
  return fmt::format(
      "Resource limits:\n  Width: {}\n  Height: {}\n  Area: {}\n  List length: {}\n  Memory: {}\n"
      "  Map: unlimited\n  Disk: {}\n  File: {}\n  Thread: {}\n  Throttle: 0\n  Time: {}\n",
      amount_text(limits.width, 'P'), amount_text(limits.height, 'P'),
      amount_text(limits.pixels, 'P'), limits.pages, amount_text(limits.memory_bytes, 'B'),
      amount_text(limits.disk_bytes, 'B'), io::descriptor_limit(),
      std::min<std::int64_t>(threads, limits.threads),
      seconds ? fmt::format("{} seconds", *seconds) : "unlimited");
}

}  // namespace pixwind::ops
