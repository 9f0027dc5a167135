#include "core/site.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/process.h"
#include "platform/system.h"

namespace pixwind {
namespace {

constexpr std::int64_t Limits::*kEveryLimit[] = {
    &Limits::width,        &Limits::height,     &Limits::pixels,
    &Limits::kernel_cells, &Limits::pages,      &Limits::metadata_bytes,
    &Limits::memory_bytes, &Limits::disk_bytes, &Limits::threads};

// MAGICK_THREAD_LIMIT is not among them, since it also holds for the library.
constexpr std::pair<const char*, std::string_view> kLimitVariables[] = {
    {"MAGICK_WIDTH_LIMIT", "width"},   {"MAGICK_HEIGHT_LIMIT", "height"},
    {"MAGICK_AREA_LIMIT", "area"},     {"MAGICK_LIST_LENGTH_LIMIT", "list-length"},
    {"MAGICK_MEMORY_LIMIT", "memory"}, {"MAGICK_DISK_LIMIT", "disk"},
    {"MAGICK_TIME_LIMIT", "time"}};

// ImageMagick's modules that hold several coders, or go by another name than theirs.
constexpr std::pair<std::string_view, std::string_view> kModules[] = {
    {"ps", "eps epsf epsi epi"},
    {"pdf", "ai epdf pdfa"},
    {"heic", "avif heif"},
    {"pnm", "pbm pgm ppm pam pfm"},
    {"icon", "ico cur"},
    {"jp2", "j2k j2c jpc"},
    {"svg", "msvg rsvg svgz"},
    {"png", "apng png8 png24 png32 png48 png64"},
    {"jpeg", "jpg jpe pjpeg"},
    {"tiff", "tif ptif tiff64"},
    {"xc", "canvas"},
    {"gradient", "radial-gradient"},
    {"plasma", "fractal"},
    {"txt", "text"},
    {"url", "http https ftp file"},
    {"rgb", "rgba"},
    {"bmp", "bmp2 bmp3"}};

// The least that a pixel takes in ImageMagick's cache, with 16 bits and four channels.
constexpr std::int64_t kCacheBytesPerPixel = 8;

Site& own_site() {
  static Site instance;
  return instance;
}

void set_site_limit(Limits& limits, std::optional<double>& seconds, std::string_view resource,
                    std::string_view amount, std::string_view source) {
  try {
    if (resource == "time") {
      seconds = parse_time_limit(amount);
    } else {
      limits.set(resource, amount);
    }
  } catch (const Error& error) {
    fail_usage("{}: {}", io::printable(source), error.what());
  }
}

// A pattern may also list choices, as in "{GIF,JPEG}".
bool matches_rule_pattern(const std::string& pattern, const std::string& text) {
  const std::size_t open = pattern.find('{');
  const std::size_t close = pattern.find('}', open);
  if (close == std::string::npos) return system::matches_pattern(pattern, text);
  const std::string choices = pattern.substr(open + 1, close - open - 1);
  return std::ranges::any_of(split(choices, ", "), [&](std::string_view choice) {
    return matches_rule_pattern(pattern.substr(0, open).append(choice).append(pattern, close + 1),
                                text);
  });
}

// The rule of a domain that forbids the access to something with any of these names, or null.
const PolicyRule* forbidding_rule(std::string_view domain, const std::vector<std::string>& names,
                                  Access access) {
  const PolicyRule* last = nullptr;
  for (const PolicyRule& rule : site().rules) {
    if (rule.domain != domain) continue;
    const std::string pattern = domain == "path" ? rule.pattern : to_lower(rule.pattern);
    for (const std::string& name : names) {
      if (matches_rule_pattern(pattern, name)) last = &rule;
    }
  }
  if (last == nullptr) return nullptr;
  const std::string rights = to_lower(last->rights);
  const bool allows = rights.find(access == Access::Read ? "read" : "write") != std::string::npos ||
                      rights.find("all") != std::string::npos;
  return allows ? nullptr : last;
}

void refuse_by(const PolicyRule* rule, Access access, std::string_view subject) {
  if (rule == nullptr) return;
  fail(ErrorCode::Limit, "{}: {} it is not allowed by the security policy: {} has the {} rule {}",
       io::printable(subject), access == Access::Read ? "reading" : "writing",
       io::printable(rule->file), rule->domain, quoted_text(rule->pattern));
}

}  // namespace

Limits Site::capped(Limits asked) const {
  for (const auto limit : kEveryLimit) asked.*limit = std::min(asked.*limit, ceiling.*limit);
  return asked;
}

std::optional<double> Site::capped(std::optional<double> asked_seconds) const {
  if (!asked_seconds || !most_seconds) return asked_seconds ? asked_seconds : most_seconds;
  return std::min(*asked_seconds, *most_seconds);
}

Limits Site::highest_limits() {
  Limits limits;
  for (const auto limit : kEveryLimit) limits.*limit = std::int64_t{1} << 60;
  return limits;
}

const Site& site() {
  return own_site();
}

void set_site(std::vector<std::string> folders, std::vector<PolicyRule> rules) {
  Site fresh{std::move(folders), std::move(rules)};
  const std::vector<std::string_view> resources =
      split("width height area list-length memory disk thread time", " ");
  for (const PolicyRule& rule : fresh.rules) {
    if (rule.domain != "resource" || std::ranges::count(resources, rule.name) == 0) continue;
    set_site_limit(fresh.ceiling, fresh.most_seconds, rule.name, rule.value, rule.file);
  }
  // ImageMagick moves a picture past the area to the disk, and refuses it only if that is full.
  if (fresh.ceiling.disk_bytes < Site::highest_limits().disk_bytes) {
    fresh.ceiling.pixels =
        std::max(fresh.ceiling.pixels, fresh.ceiling.disk_bytes / kCacheBytesPerPixel);
  }
  for (const auto& [variable, resource] : kLimitVariables) {
    if (const std::optional<std::string> amount = system::environment(variable)) {
      set_site_limit(fresh.limits, fresh.seconds, resource, *amount, variable);
    }
  }
  fresh.limits = fresh.capped(fresh.limits);
  fresh.seconds = fresh.capped(fresh.seconds);
  own_site() = std::move(fresh);
}

std::optional<double> parse_time_limit(std::string_view amount) {
  constexpr std::pair<std::string_view, double> kUnits[] = {
      {"", 1},         {"second", 1},     {"minute", 60},       {"hour", 3600},
      {"day", 86'400}, {"week", 604'800}, {"month", 2'628'000}, {"year", 31'536'000}};
  const std::string lower = to_lower(trim(amount));
  if (lower == "unlimited") return std::nullopt;
  std::string_view unit = lower;
  const std::optional<double> count = take_number(unit);
  unit = trim(unit);
  if (unit.ends_with('s')) unit.remove_suffix(1);
  for (const auto& [name, seconds] : kUnits) {
    if (count && *count >= 0 && unit == name) return *count * seconds;
  }
  fail_usage("expected a time such as 30 or '2 minutes', not {}", quoted_text(amount));
}

void check_coder_policy(std::string_view format, std::string_view word, Access access,
                        std::string_view subject) {
  if (site().rules.empty()) return;
  std::vector names{to_lower(format)};
  if (!word.empty()) names.push_back(to_lower(word));
  refuse_by(forbidding_rule("coder", names, access), access, subject);
  for (const auto& [module, coders] : kModules) {
    if (std::ranges::count(split(coders, " "), names[0]) > 0) names.emplace_back(module);
  }
  refuse_by(forbidding_rule("module", names, access), access, subject);
}

void check_path_policy(const std::string& path, Access access) {
  if (std::ranges::count(site().rules, "path", &PolicyRule::domain) == 0) return;
  std::vector names{path};
  if (path != "-" && !path.starts_with('@')) names.push_back(io::canonical_path(path));
  refuse_by(forbidding_rule("path", names, access), access, path);
}

}  // namespace pixwind
