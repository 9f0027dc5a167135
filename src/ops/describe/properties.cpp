#include "ops/describe/properties.h"
#include "codecs/animation/writing.h"
#include "ops/animation/timing.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "codecs/formats.h"
#include "ops/compose/compose.h"
#include "ops/geometry/orientation.h"
#include "ops/geometry/trim.h"
#include "plan/samples.h"

namespace pixwind::ops {
namespace {

using Text = std::optional<std::string>;

template <auto kMember>
Text fact(const Subject& subject) {
  return fmt::format("{}", describe(subject).*kMember);
}

Text unless_empty(std::string text) {
  return text.empty() ? Text() : std::move(text);
}

std::filesystem::path path_of(const Subject& subject) {
  return subject.picture.stored ? subject.picture.stored->path : "";
}

Text extension_text(const Subject& subject) {
  const std::string extension = path_of(subject).extension();
  return extension.empty() ? extension : extension.substr(1);
}

Text file_size_text(const Subject& subject) {
  return size_text(describe(subject).file_bytes, false, subject.settings.precision);
}

// ImageMagick takes a picture without one to have 72 pixels an inch.
Resolution assumed_resolution(const Subject& subject) {
  const Metadata& metadata = subject.picture.metadata;
  const codecs::PeerHabits& habits = codecs::format_of(subject.picture.metadata).habits;
  if (metadata.resolution) {
    const auto [x, y, unit] = *metadata.resolution;
    if (!habits.has_tiff_tags || subject.settings.density) return {x, y, unit};
    return {static_cast<float>(x), static_cast<float>(y), unit};  // as libtiff gives them
  }
  const ResolutionUnit unit = subject.settings.units.value_or(habits.default_unit);
  const double value = unit == ResolutionUnit::PerCentimetre ? 72 / 2.54 : 72;
  return {value, value, unit};
}

Text unit_text(const Subject& subject) {
  return std::string(kUnitNames[static_cast<int>(assumed_resolution(subject).unit)]);
}

Text class_text(const Subject& subject) {
  const Description description = describe(subject);
  return fmt::format("{} {} {}", palette_size(subject) != 0 ? "PseudoClass" : "DirectClass",
                     description.colour_space, description.has_alpha ? "Alpha" : "");
}

// The count includes a palette's index.
Text channels_text(const Subject& subject) {
  const Description description = describe(subject);
  const std::string& space = description.colour_space;
  const int colours = space.ends_with("Gray") ? 1 : space == "CMYK" ? 4 : 3;
  return fmt::format(
      "{}{} {}.0", to_lower(space), description.has_alpha ? 'a' : ' ',
      colours + (description.has_alpha ? 1 : 0) + (palette_size(subject) != 0 ? 1 : 0));
}

Text profiles_text(const Subject& subject) {
  const std::vector<std::string> names = describe(subject).profiles;
  return unless_empty(join(std::vector<std::string_view>(names.begin(), names.end()), ","));
}

Text compression_text(const Subject& subject) {
  constexpr std::array kNames{"None",   "RLE",  "LZW",  "Zip",      "Fax",
                              "Group4", "JPEG", "WebP", "Undefined"};
  const Origin& origin = subject.picture.metadata.origin;
  return codecs::format_of(subject.picture.metadata).habits.names_compression
             ? kNames[static_cast<int>(origin.compression)]
             : "Undefined";
}

Text interlace_text(const Subject& subject) {
  const auto& stored = subject.picture.stored;
  return stored && stored->facts && stored->facts().interlaced ? stored->format : "None";
}

Text sampling_text(const Subject& subject) {
  const Origin& origin = subject.picture.metadata.origin;
  if (!codecs::format_of(subject.picture.metadata).habits.names_sampling) return std::nullopt;
  if (!origin.subsampling) return origin.colour_space == ColourSpace::Gray ? "1x1" : Text();
  return fmt::format("{}x{},1x1,1x1", origin.subsampling->x, origin.subsampling->y);
}

Text mime_text(const Subject& subject) {
  return unless_empty(std::string(codecs::format_of(subject.picture.metadata).mime_type));
}

Text content_box_text(const Subject& subject) {
  const Box box = content_box(subject.picture, subject.settings.fuzz, subject.job.evaluator());
  if (box.width <= 0 || box.height <= 0) {
    subject.settings.files.warn(subject.picture.name() + ": is all border, so %@ is empty");
  }
  return fmt::format("{}x{}{:+}{:+}", std::max<std::int64_t>(box.width, 0),
                     std::max<std::int64_t>(box.height, 0), box.x, box.y);
}

Text opaque_text(const Subject& subject) {
  Picture& picture = subject.picture;
  if (!picture.layout().has_alpha()) return "True";
  plan::Evaluator& evaluator = subject.job.evaluator();
  picture.node = evaluator.hold(picture.node);
  const plan::Tally tally = evaluator.tally(plan::levels_as(picture.node, SampleType::F32));
  return tally.least[picture.layout().channels - 1] >= plan::kWhite ? "True" : "False";
}

template <std::int64_t Canvas::*kMember>
Text page_text(const Subject& subject) {
  const std::int64_t value = subject.picture.page.*kMember;
  const bool is_offset = kMember == &Canvas::x || kMember == &Canvas::y;
  return is_offset ? fmt::format("{:+}", value) : std::to_string(value);
}

Text canvas_text(const Subject& s) {
  return fmt::format("{}x{}", s.picture.page.width, s.picture.page.height);
}

Text offset_text(const Subject& s) {
  return fmt::format("{:+}{:+}", s.picture.page.x, s.picture.page.y);
}

Text stored_size_text(const Subject& s) {
  const Layout& layout = s.picture.stored ? s.picture.stored->layout : s.picture.layout();
  return fmt::format("{}x{}", layout.width, layout.height);
}

using S = const Subject&;

constexpr Property kProperties[] = {
    {'w', "width", "the width", fact<&Description::width>},
    {'h', "height", "the height", fact<&Description::height>},
    {'m', "magick", "the file's format", fact<&Description::format>},
    {0, "mime:type", "its media type", mime_text},
    {'b', "size", "its size, with a unit", file_size_text},
    {'B', "", "its size in bytes", fact<&Description::file_bytes>},
    {'i', "input", "its path", fact<&Description::file>},
    {'M', "", "its name as it was given",
     [](S s) -> Text { return s.picture.stored ? s.picture.stored->given : ""; }},
    {'d', "directory", "its folder", [](S s) -> Text { return path_of(s).parent_path(); }},
    {'f', "", "its name", [](S s) -> Text { return path_of(s).filename(); }},
    {'t', "basename", "its name without the extension",
     [](S s) -> Text { return path_of(s).stem(); }},
    {'e', "extension", "the extension", extension_text},
    {'s', "scene", "the picture's place in the file", fact<&Description::index>},
    {'p', "", "its place in the list", [](S s) -> Text { return std::to_string(s.index); }},
    {'n', "scenes", "the length of the list", [](S s) -> Text { return std::to_string(s.count); }},
    {'z', "depth", "the bits of a sample", fact<&Description::depth>},
    {'q', "", "the bits that plain numbers in arguments have", [](S) -> Text { return "16"; }},
    {'x', "resolution.x", "the resolution across; 72 if unknown",
     [](S s) -> Text { return fmt::format("{:.20g}", assumed_resolution(s).x); }},
    {'y', "resolution.y", "the resolution down",
     [](S s) -> Text { return fmt::format("{:.20g}", assumed_resolution(s).y); }},
    {'U', "units", "its unit", unit_text},
    {'Q', "quality", "the quality; 92 if unknown",
     [](S s) -> Text { return std::to_string(describe(s).quality.value_or(92)); }},
    {'C', "compression", "the compression", compression_text},
    {0, "interlace", "the interlacing", interlace_text},
    {0, "jpeg:sampling-factor", "a JPEG's subsampling", sampling_text},
    {'r', "", "the class and colour space", class_text},
    {0, "colorspace", "the colour space", fact<&Description::colour_space>},
    {0, "channels", "the channels and their number", channels_text},
    {'A', "", "Blend if there is alpha, else Undefined",
     [](S s) -> Text { return s.picture.layout().has_alpha() ? "Blend" : "Undefined"; }},
    {0, "profiles", "the kinds of profile", profiles_text},
    {0, "orientation", "the orientation, by name",
     [](S s) -> Text {
       return std::string(kOrientationNames[std::clamp(describe(s).orientation, 0, 8)]);
     }},
    {'c', "", "the comment", fact<&Description::comment>},
    {0, "comment", "the same, with a warning if there is none",
     [](S s) { return unless_empty(s.picture.metadata.comment); }},
    {'l', "", "the label",
     [](S s) -> Text {
       return s.picture.properties.contains("label") ? s.picture.properties.at("label") : "";
     }},
    {'T', "", "the delay, in hundredths of a second",
     [](S s) -> Text {
       return std::to_string(codecs::delay_in(s.picture.metadata.frame.value_or(Frame{}), 100));
     }},
    {'D', "", "the disposal",
     [](S s) -> Text {
       return std::string(
           kDisposalNames[static_cast<int>(s.picture.metadata.frame.value_or(Frame{}).disposal)]);
     }},
    {0, "gamma", "the exponent of its encoding",
     [](S s) -> Text {
       return fmt::format(
           "{:g}", s.picture.metadata.colour_tags.gamma.value_or(s.picture.linear ? 1 : 1 / 2.2));
     }},
    {0, "compose", "the mode of -compose",
     [](S s) -> Text {
       return std::string(s.settings.compose != nullptr ? s.settings.compose->name : "Over");
     }},
    {0, "version", "the ImageMagick whose results these are",
     [](S) -> Text { return "ImageMagick 7.1.2-24 Q16-HDRI compatible"; }},
    {'g', "", "the page, as WxH+X+Y",
     [](S s) -> Text { return canvas_text(s).value_or("") + offset_text(s).value_or(""); }},
    {'P', "page", "its size", canvas_text},
    {'O', "", "its offset", offset_text},
    {'W', "", "its width", page_text<&Canvas::width>},
    {'H', "", "its height", page_text<&Canvas::height>},
    {'X', "", "its offset across", page_text<&Canvas::x>},
    {'Y', "", "its offset down", page_text<&Canvas::y>},
    {'G', "", "the size that was read", stored_size_text},
    {'@', "", "the box that -trim would keep; reads the pixels", content_box_text},
    {0, "opaque", "whether every pixel is opaque; reads the pixels", opaque_text},
};

}  // namespace

std::span<const Property> all_properties() {
  return kProperties;
}

std::string inert_text(std::string_view text) {
  std::string inert;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    // In UTF-8, the controls from U+0080 to U+009F have two bytes.
    const bool is_high = byte == 0xC2 && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    const bool is_layout = byte == '\n' || byte == '\t' || text.substr(i, 2) == "\r\n";
    inert += is_high || byte == 127 || (byte < ' ' && !is_layout) ? '?' : text[i];
    if (is_high) ++i;
  }
  return inert;
}

const Property* find_property(std::string_view key) {
  for (const std::span<const Property> table : {all_properties(), measured_properties()}) {
    for (const Property& property : table) {
      const bool fits = key.size() == 1 ? key[0] == property.letter && property.letter != 0
                                        : !key.empty() && equal_ignoring_case(key, property.name);
      if (fits) return &property;
    }
  }
  return nullptr;
}

}  // namespace pixwind::ops
