#include "ops/describe/description.h"

#include <fmt/core.h>

#include <algorithm>

#include "codecs/formats.h"
#include "ops/tone/colour_models.h"

namespace pixwind::ops {
namespace {

codecs::HeaderFacts facts_of(const Picture& picture) {
  return picture.stored && picture.stored->facts ? picture.stored->facts() : codecs::HeaderFacts{};
}

std::string colour_space_name(const Picture& picture) {
  if (picture.space != nullptr) return std::string(picture.space->name);
  const codecs::HeaderFacts facts =
      picture.in_stored_space ? facts_of(picture) : codecs::HeaderFacts{};
  const ColourSpace stored = picture.metadata.origin.colour_space;
  if (picture.in_stored_space && stored == ColourSpace::Cmyk) return "CMYK";
  if (picture.in_stored_space && stored == ColourSpace::Lab) return "Lab";
  const bool linear = picture.linear || facts.linear;
  if (picture.layout().channels < 3 && !facts.rgb_palette) return linear ? "LinearGray" : "Gray";
  return linear ? "RGB" : "sRGB";
}

int described_depth(const Subject& subject) {
  const Picture& picture = subject.picture;
  const codecs::PeerHabits& habits = codecs::format_of(picture.metadata).habits;
  if (subject.settings.depth) return *subject.settings.depth;
  if (habits.least_header_depth != 0 && subject.reading == Reading::Header) {
    return std::max(picture.depth, habits.least_header_depth);
  }
  if (habits.reported_depth != 0) return habits.reported_depth;
  const int bits = facts_of(picture).bits;
  return bits != 0 && picture.depth == picture.stored->depth ? bits : picture.depth;
}

std::vector<std::string> profile_names(const Picture& picture) {
  const Metadata& metadata = picture.metadata;
  std::vector<std::string> names;
  if (!picture.without_other_profiles) names = facts_of(picture).other_profiles;
  if (metadata.origin.colour_space != ColourSpace::Cmyk) std::erase(names, "icc");
  if (!metadata.exif.empty() && !codecs::format_of(picture.metadata).habits.has_tiff_tags)
    names.emplace_back("exif");
  if (!metadata.icc.empty()) names.emplace_back("icc");
  if (!metadata.xmp.empty()) names.emplace_back("xmp");
  for (const auto& [name, profile] : metadata.profiles)
    names.push_back(name.substr(0, name.find('.')));
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

// ImageMagick names a type only where its reader happens to set one.
std::string type_name(const Subject& subject, const Description& description) {
  const Picture& picture = subject.picture;
  const std::string_view name =
      codecs::format_of(picture.metadata)
          .habits.type_name(
              {.gray = description.colour_space.ends_with("Gray"),
               .cmyk = description.colour_space == "CMYK",
               .alpha = description.has_alpha,
               .palette = palette_size(subject) != 0,
               .one_bit = description.depth == 1,
               .pixels_read = subject.reading == Reading::Whole,
               .all_pages = !picture.stored || !picture.stored->given.ends_with(']')});
  return name.empty() ? "" : std::string(name) + " ";
}

}  // namespace

Description describe(const Subject& subject) {
  const Picture& picture = subject.picture;
  const Metadata& metadata = picture.metadata;
  const bool has_tiff_tags = codecs::format_of(picture.metadata).habits.has_tiff_tags;
  Description description{
      .width = picture.layout().width,
      .height = picture.layout().height,
      .depth = described_depth(subject),
      .colour_space = colour_space_name(picture),
      .has_alpha = picture.layout().has_alpha(),
      .page = picture.page,
      .resolution = metadata.resolution,
      .orientation = picture.orientation == 0 && has_tiff_tags ? 1 : picture.orientation,
      .quality =
          subject.settings.files.quality ? subject.settings.files.quality : metadata.origin.quality,
      .profiles = profile_names(picture),
      .comment = metadata.comment};
  if (const auto& stored = picture.stored) {
    const std::string_view variant = facts_of(picture).variant;
    description.file = stored->path;
    description.file_bytes = stored->bytes;
    description.index = stored->page;
    description.format = variant.empty() ? stored->format : variant;
  }
  return description;
}

std::vector<codecs::ExifField> exif_of(const Picture& picture) {
  const Metadata& metadata = picture.metadata;
  std::vector<codecs::ExifField> fields = codecs::exif_fields(metadata.exif);
  if (codecs::format_of(picture.metadata).habits.has_tiff_tags) {
    std::erase_if(fields, [](const codecs::ExifField& field) { return field.in_first_directory; });
  }
  for (codecs::ExifField& field : fields) {
    if (field.name == "Orientation" && metadata.orientation != 0) {
      field.value = std::to_string(metadata.orientation);
    }
  }
  return fields;
}

int palette_size(const Subject& subject) {
  const Metadata& metadata = subject.picture.metadata;
  const bool hidden =
      codecs::format_of(subject.picture.metadata).habits.header_hides_palette_with_alpha &&
      subject.picture.layout().has_alpha();
  if (!metadata.palette_class || (hidden && subject.reading == Reading::Header)) return 0;
  const int colours = facts_of(subject.picture).colours;
  return colours != 0 ? colours : 256;
}

std::string size_text(std::int64_t bytes, bool binary, int precision) {
  auto size = static_cast<double>(bytes);
  std::string plain = fmt::format("{:.{}g}B", size, precision);
  if (plain.find('e') == std::string::npos) return plain;
  const double step = binary ? 1024 : 1000;
  int power = 0;
  for (; size >= step; size /= step) ++power;
  return fmt::format("{:.{}g}{}{}B", size, precision,
                     std::string_view(" KMGTPE").substr(power, power > 0 ? 1 : 0),
                     binary && power > 0 ? "i" : "");
}

std::string identify_line(const Subject& subject) {
  const Picture& picture = subject.picture;
  const Description description = describe(subject);
  const bool header = subject.reading == Reading::Header;
  const std::string given = picture.stored ? picture.stored->given : "";
  std::string line = given;
  if (header && given != description.file) line += "=>" + description.file;
  if (subject.count > 1 || description.index != 0) {
    line += fmt::format("[{}]", header || subject.count == 1 ? description.index : subject.index);
  }
  line += fmt::format(" {} {}x{} ", description.format, description.width, description.height);
  if (const Canvas& page = picture.page; page != Canvas{}) {
    line += fmt::format("{}x{}{:+}{:+} ", page.width, page.height, page.x, page.y);
  }
  line += fmt::format("{}-bit {}{} ", description.depth, type_name(subject, description),
                      description.colour_space);
  if (palette_size(subject) != 0) line += fmt::format("{}c ", palette_size(subject));
  const bool shows_size = codecs::format_of(picture.metadata).habits.size_on_last_page
                              ? subject.index + 1 == subject.count
                              : description.index == 0;
  if (description.file_bytes != 0 && shows_size) {
    line += size_text(description.file_bytes, true, subject.settings.precision) + " ";
  }
  return line + "0.000u 0:00.000\n";  // the time spent on pixels, of which none were read
}

}  // namespace pixwind::ops
