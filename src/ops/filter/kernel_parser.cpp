#include <algorithm>
#include <cmath>
#include <limits>

#include "base/fail.h"
#include "base/text.h"
#include "ops/arguments/arguments.h"
#include "ops/arguments/text_file.h"
#include "ops/filter/kernel.h"

namespace pixwind::ops {
namespace {

constexpr double kLargestCell = 1e15;

std::vector<double> parse_cells(std::string_view text) {
  std::vector<double> cells;
  for (const std::string_view word : split(text, ", \t\r\n'\"")) {
    if (word == "-" || equal_ignoring_case(word, "nan")) {
      cells.push_back(std::numeric_limits<double>::quiet_NaN());
      continue;
    }
    const std::optional<double> value = to_number(word);
    if (!value)
      fail_usage("cell {} is {}, which is not a number", cells.size() + 1, quoted_text(word));
    cells.push_back(in_range(*value, -kLargestCell, kLargestCell, "a cell"));
  }
  return cells;
}

// The kernel that a head such as `3x2+0+1` describes, or a square one if there is none.
Kernel shaped(std::string_view head, std::size_t count, const Limits& limits) {
  if (head.empty()) {
    const double side = std::round(std::sqrt(count));
    if (side * side != static_cast<double>(count)) {
      fail_usage("{} values make no square kernel; give the size first, as in '3x2: ...'", count);
    }
    return Kernel::blank(side, side, limits);
  }
  const Numbers n = parse_numbers(head, "a kernel size such as 3x3 or 3x2+0+1 before the colon", 4);
  const double width = std::max(1.0, std::floor(n.get(0, n.get(1, 1))));
  const double height = n.get(1, 0) < 1 ? width : std::floor(n.get(1, 0));
  if (width * height != static_cast<double>(count)) {
    fail_usage("a {:g}x{:g} kernel needs {:g} values, not {}", width, height, width * height,
               count);
  }
  Kernel kernel = Kernel::blank(width, height, limits);
  kernel.set_origin(n);
  return kernel;
}

// `@` adds every turn by 45°, `>` every turn by 90°, and `<` the same in mirrored pairs.
void append_with_turns(std::vector<Kernel>& kernels, const Kernel& kernel, std::string_view flags) {
  kernels.push_back(kernel);
  const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
  if (has('@') || has('>')) {
    const int step = has('@') ? 45 : 90;
    for (int angle = step; !kernel.turned(angle).same_as(kernel); angle += step) {
      kernels.push_back(kernel.turned(angle));
    }
  } else if (has('<')) {
    for (const int angle : {180, 270, 90}) kernels.push_back(kernel.turned(angle));
  }
}

void append_kernel(std::vector<Kernel>& kernels, std::string_view text, const Limits& limits) {
  const std::size_t colon = text.find(':');
  const bool has_colon = colon != std::string_view::npos;
  const std::string_view head = has_colon ? trim(text.substr(0, colon)) : "";
  const std::string_view body = has_colon ? text.substr(colon + 1) : text;

  const char first = to_lower(text.substr(0, 1))[0];
  if (first >= 'a' && first <= 'z' && !equal_ignoring_case(text.substr(0, 3), "nan")) {
    std::string arguments(has_colon ? trim(body) : "");
    std::erase_if(arguments, [](char c) { return c == '@' || c == '<' || c == '>'; });
    append_with_turns(kernels, named_kernel(has_colon ? head : text, arguments, limits), body);
    return;
  }
  std::vector<double> cells = parse_cells(body);
  Kernel kernel = shaped(head, cells.size(), limits);
  if (std::all_of(cells.begin(), cells.end(), [](double cell) { return std::isnan(cell); })) {
    fail_usage("the kernel has no cell that is not skipped");
  }
  kernel.cells = std::move(cells);
  append_with_turns(kernels, kernel, head);
}

}  // namespace

std::vector<Kernel> parse_kernels(std::string_view text, const Limits& limits) {
  std::string contents;
  if (text.starts_with('@')) {
    contents = read_text_file(std::string(text.substr(1)), limits);
    text = contents;
  }
  std::vector<Kernel> kernels;
  double cells = 0;
  for (const std::string_view piece : split(text, ";")) {
    if (trim(piece).empty()) continue;
    append_kernel(kernels, trim(piece), limits);
    cells += static_cast<double>(kernels.back().cells.size());
    if (cells > 4.0 * static_cast<double>(limits.kernel_cells)) {
      fail(ErrorCode::Limit, "the kernels have more than {} cells in all", 4 * limits.kernel_cells);
    }
  }
  if (kernels.empty()) fail_usage("expected a kernel");
  return kernels;
}

}  // namespace pixwind::ops
