#include "review.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace pixwind::cli {
namespace {

constexpr const char* kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>Cleaned pages</title>
<style>
body { font: 15px/1.4 sans-serif; margin: 2em; background: #eee; color: #222 }
section { background: #fff; margin: 1em 0; padding: 1em; border-left: 6px solid #9b9 }
section.doubtful { border-color: #d52 }
h2 { font-size: 1.1em; margin: 0 }
.doubt { color: #b30; font-weight: bold }
img { border: 1px solid #aaa; margin-right: 1em; max-width: 45%; vertical-align: top }
</style>
)";

std::string as_html(std::string_view text) {
  std::string html;
  for (const char c : text) {
    html += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  }
  return html;
}

std::string base64_of(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
    unsigned group = 0;
    for (std::size_t i = 0; i < 3; ++i) group = group << 8 | (i < count ? bytes[first + i] : 0);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= count ? kDigits[group >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string image_of(std::span<const std::uint8_t> jpeg, std::string_view label) {
  if (jpeg.empty()) return "";
  return fmt::format("<img alt=\"{}\" src=\"data:image/jpeg;base64,{}\">\n", label,
                     base64_of(jpeg));
}

std::string section_of(const PageFindings& page) {
  std::string html =
      fmt::format("<section{}>\n<h2>{}</h2>\n", page.needs_review() ? " class=\"doubtful\"" : "",
                  as_html(page.source));
  for (const std::string& doubt : page.doubts)
    html += fmt::format("<p class=\"doubt\">Look at this page: {}.</p>\n", as_html(doubt));
  std::string repairs;
  for (const Repair repair : page.repairs) {
    repairs +=
        fmt::format("{}{}", repairs.empty() ? "" : ", ", kRepairNames[static_cast<int>(repair)]);
  }
  html += fmt::format("<p>Repairs: {}. Skew: {:.2f}°. The result is {}.</p>\n",
                      repairs.empty() ? "none" : repairs, page.skew.degrees,
                      kPageTonesNames[static_cast<int>(page.tones)]);
  return html + image_of(page.preview_before, "before") + image_of(page.preview_after, "after") +
         "</section>\n";
}

}  // namespace

std::string review_as_html(std::vector<PageFindings> pages) {
  const auto sure = std::stable_partition(
      pages.begin(), pages.end(), [](const PageFindings& page) { return page.needs_review(); });
  std::string html = kHead + fmt::format("<h1>Pages: {}. To look at: {}.</h1>\n", pages.size(),
                                         sure - pages.begin());
  for (const PageFindings& page : pages) html += section_of(page);
  return html + "</html>\n";
}

}  // namespace pixwind::cli
