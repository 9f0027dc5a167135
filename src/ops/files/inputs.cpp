#include "ops/files/inputs.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "base/unsupported.h"
#include "codecs/encoder.h"
#include "codecs/inline/data_uri.h"
#include "codecs/names.h"
#include "ops/describe/escapes.h"
#include "ops/files/editing.h"
#include "ops/files/named_metadata.h"
#include "ops/generate/generators.h"
#include "ops/geometry/framing.h"
#include "ops/geometry/resizing.h"
#include "platform/descriptor.h"

namespace pixwind::ops {
namespace {

constexpr std::string_view kMissingGenerators =
    "ftp granite http https logo msl mvg netscape pango rose text wizard";

void add_canvas(const std::string& name, const std::string& format, const std::string& colour_name,
                Job& job) {
  try {
    const Colour colour = parse_colour(colour_name.empty() ? "white" : colour_name);
    Box box = job.settings.size ? job.settings.size->literal() : Box{};
    box = {std::max<std::int64_t>(box.width, 1), std::max<std::int64_t>(box.height, 1)};
    Picture picture =
        picture_of(solid(checked_size(box, job.settings.limits()), colour.channels, colour),
                   job.settings.depth.value_or(16));
    picture.stored = std::make_shared<const codecs::StoredPicture>(codecs::StoredPicture{
        .given = name, .path = colour_name, .format = format, .layout = picture.layout()});
    job.add(std::move(picture));
  } catch (const Error& error) {
    blame(io::printable(name), error);
  }
}

void add_register(const std::string& name, Job& job) {
  const auto found = job.registers.find(name);
  if (found == job.registers.end())
    fail_usage("nothing was written to mpr:{}", io::printable(name));
  for (auto& entry : found->second) job.list().push_back(Job::clone(entry));
}

void add_file(const std::string& name, Job& job) {
  std::vector<codecs::InputPicture> pictures =
      codecs::open_pictures(name, settings_for_reading(job.settings), &job.uncommitted);
  job.files_read.push_back(pictures.front().stored);
  add_pictures(std::move(pictures), job);
}

// The change that "[100x100]" or "[100x100+5+5]" asks for.
Job::Change change_on_reading(std::string_view text) {
  const Region region(text);
  if (region.has_offset()) {
    return [region](Picture& picture, const Settings& settings) {
      crop(picture, region.resolve(size_of(picture), picture.page, {}), settings);
    };
  }
  return [request = SizeRequest(text)](Picture& picture, const Settings& settings) {
    resize(picture, request.resolve(size_of(picture), settings.limits()), settings);
  };
}

// Does `-define profile:skip`, to a picture that has just been read.
void skip_profiles(Picture& picture, const Defines& defines) {
  const auto skips = [&](std::string_view name) {
    return codecs::define_lists(defines, "profile:skip", name) ||
           codecs::define_lists(defines, "profile:skip", "*");
  };
  if (skips("icc") || skips("icm")) picture.metadata.icc.clear();
  for (const char* name : {"iptc", "8bim"}) {
    if (skips(name)) picture.metadata.profiles.erase(name);
  }
  if (skips("xmp")) picture.metadata.xmp.clear();
  if (skips("app")) {  // a JPEG's other segments
    picture.metadata.xmp.clear();
    picture.metadata.exif.clear();
    picture.orientation = picture.metadata.orientation = 0;
  }
}

void add_named(const std::string& name, Job& job) {
  if (const auto colour = after_prefix(name, "xc")) return add_canvas(name, "XC", *colour, job);
  if (const auto colour = after_prefix(name, "canvas"))
    return add_canvas(name, "CANVAS", *colour, job);
  if (after_prefix(name, "null")) return add_canvas(name, "NULL", "none", job);
  if (const auto key = after_prefix(name, "mpr")) return add_register(*key, job);
  if (const auto source = after_prefix(name, "data") ? name : after_prefix(name, "inline")) {
    return add_pictures(codecs::open_inline_pictures(*source, settings_for_reading(job.settings)),
                        job);
  }
  if (add_generated(name, job)) return;
  for (const std::string_view prefix : split(kMissingGenerators, " ")) {
    if (after_prefix(name, prefix)) {
      fail_unsupported(ErrorCode::Usage, "{}: pixwind does not have ImageMagick's {}: input",
                       quoted_text(name), prefix);
    }
  }
  add_file(name, job);
}

}  // namespace

codecs::FileSettings settings_for_reading(const Settings& settings) {
  codecs::FileSettings files = settings.files;
  files.depth = settings.depth;
  files.density = settings.density;
  if (files.density) files.density->unit = settings.units.value_or(ResolutionUnit::None);
  if (settings.size) {
    const Box box = settings.size->literal();
    const auto side = [](std::int64_t value) {
      return static_cast<int>(std::clamp<std::int64_t>(value, 0, kLargestSide));
    };
    files.size = {side(box.width), side(box.height)};
    if (box.x > 0) files.defines.set("raw:offset", std::to_string(box.x));
  }
  if (settings.background_is_given) {
    const Colour& colour = settings.background;
    files.background = {colour.red, colour.green, colour.blue, colour.alpha};
  }
  return files;
}

void read_input(const std::string& name, Job& job) {
  const std::string brackets = codecs::split_input_name(name).brackets;
  const std::optional<std::string_view> geometry = codecs::geometry_in(brackets);
  if (!geometry) return add_named(name, job);
  Job::Change change;
  try {
    change = change_on_reading(*geometry);
  } catch (const Error& error) {
    blame(io::printable(name), error);
  }
  const int first = job.size();
  add_named(name.substr(0, name.size() - brackets.size()), job);
  job.subject = io::printable(name);
  for (int i = first; i < job.size(); ++i) {
    job.change(i, [change, &job](Picture& picture, const Settings& settings) {
      apply_to_each_ink(picture, change, settings, job);
    });
  }
}

void add_pictures(std::vector<codecs::InputPicture> pictures, Job& job) {
  const int first = job.size();
  for (codecs::InputPicture& input : pictures) {
    Picture picture = picture_of(std::move(input.rows));
    picture.stored = std::move(input.stored);
    if (const auto label = metadata_text(picture.metadata, "label"))
      picture.properties["label"] = *label;
    skip_profiles(picture, job.settings.defines());
    job.add(std::move(picture));
  }
  if (!job.settings.comment) return;
  job.subject = "-comment";
  set_text(job, first, Escapes(*job.settings.comment),
           [](Picture& picture, std::string text) { picture.metadata.comment = std::move(text); });
}

}  // namespace pixwind::ops
