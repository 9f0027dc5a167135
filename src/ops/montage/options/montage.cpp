#include <algorithm>
#include <cmath>

#include "ops/describe/escapes.h"
#include "ops/generate/generators.h"
#include "ops/geometry/framing.h"
#include "ops/job/option.h"
#include "ops/montage/sheet.h"

namespace pixwind::ops {
namespace {

int sheet_length(std::int64_t pixels, std::string_view what) {
  return static_cast<int>(in_range(static_cast<double>(pixels), 0, 1e5, what));
}

CellFrame parse_cell_frame(std::string_view text) {
  const Region region(text);
  const Box box = region.literal();
  CellFrame frame{sheet_length(box.width, "a frame"),
                  sheet_length(region.height ? box.height : box.width, "a frame")};
  frame.outer_bevel =
      region.x ? sheet_length(box.x, "a bevel") : std::min(frame.width / 2 + 1, frame.width) / 2;
  frame.inner_bevel = region.x ? sheet_length(box.y, "a bevel") : frame.outer_bevel;
  if (frame.outer_bevel + frame.inner_bevel > std::min(frame.width, frame.height)) {
    fail_usage("the bevels are wider than the frame");
  }
  return frame;
}

// Without either number, the grid is as square as it can be, and no taller than wide.
void choose_grid(const Box& asked, int count, SheetPlan& plan) {
  plan.columns = sheet_length(asked.width, "the columns");
  plan.rows = sheet_length(asked.height, "the rows");
  if (plan.columns == 0 && plan.rows == 0) plan.rows = static_cast<int>(std::sqrt(count));
  if (plan.columns == 0) plan.columns = ceil_div(count, plan.rows);
  if (plan.rows == 0) plan.rows = ceil_div(count, plan.columns);
}

void take_decorations(Job& job, SheetPlan& plan) {
  const Defines defines = job.settings.defines();
  if (const auto border = defines.text("montage:border")) {
    plan.border = sheet_length(Region(*border).literal().width, "a border");
  }
  if (const auto frame = defines.text("montage:frame")) plan.frame = parse_cell_frame(*frame);
  plan.has_shadows = defines.text("montage:shadow").has_value();
  if (const auto title = defines.text("montage:title")) {
    plan.title = Escapes(*title).expand(subject_at(job, 0));
  }
  if (const auto name = defines.text("montage:texture"))
    plan.texture = read_aside(std::string(*name), job);
}

void arrange(const Box& grid, const Region& geometry, const Action& shrink, Job& job) {
  const auto plan = std::make_shared<SheetPlan>();
  choose_grid(grid, job.size(), *plan);
  take_decorations(job, *plan);
  const Box box = geometry.literal();
  plan->margin = {sheet_length(box.x, "a margin"), sheet_length(box.y, "a margin")};
  if (shrink) {
    shrink(job);
    Box cell = geometry.has('%') || geometry.has('@') ? Box{} : box;
    for (int i = 0; i < job.size(); ++i) {
      cell.width = std::max<std::int64_t>(cell.width, job.peek(i).layout().width);
      cell.height = std::max<std::int64_t>(cell.height, job.peek(i).layout().height);
    }
    plan->cell = checked_size(cell, job.settings.limits());
  }
  const Job::List all = std::exchange(job.list(), {});
  const std::int64_t each = std::int64_t{plan->columns} * plan->rows;
  for (std::int64_t first = 0; first < std::ssize(all); first += each) {
    const std::int64_t count = std::min(each, std::ssize(all) - first);
    job.list().insert(job.list().end(), all.begin() + first, all.begin() + first + count);
    job.merge_last(static_cast<int>(count),
                   [plan, &job](std::vector<Picture>& pictures, const Settings& settings) {
                     return make_sheet(pictures, *plan, settings, job);
                   });
  }
}

Action parse_montage(Words words) {
  const Region geometry(words[1]);
  Action shrink;
  if (geometry.has_size()) {
    std::string size = words[1].substr(0, words[1].find_first_of("+-"));
    for (const char flag : std::string_view("%!<>^@")) {
      if (geometry.has(flag) && size.find(flag) == std::string::npos) size += flag;
    }
    shrink = find_option("-thumbnail").parse({&size, 1});
  }
  return std::bind_front(arrange, Region(words[0]).literal(), geometry, shrink);
}

}  // namespace

void declare_montage(Options& options) {
  options.push_back({
      .name = "-montage",
      .arguments = "GRID GEOMETRY",
      .summary = "Arrange the pictures on contact sheets, as the verb montage does",
      .details =
          "GRID is COLUMNSxROWS; a number that is 0 or missing is chosen to fit. GEOMETRY is "
          "WxH+X+Y: the\nsize that each picture is made a thumbnail of, and the margins of its "
          "cell. With +X+Y alone, the\npictures keep their sizes. See -label, -gravity, "
          "-background and -font, and these keys of -define:\n"
          "  montage:title=TEXT  montage:border=WIDTH  montage:frame=WxH+OUTER+INNER\n"
          "  montage:shadow      montage:texture=FILE",
      .differences = "ImageMagick has only the verb.\n"
                     "A sheet has the depth of its pictures, and not always 16 bits.",
      .parse = parse_montage,
  });
}

}  // namespace pixwind::ops
