#include "values.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <string_view>

namespace pixwind::python {
namespace {

// Each enumeration's names, in its order.
using Names = std::span<const char* const>;
constexpr std::array kSampleTypes{"uint8", "uint16", "float32", "bool"};
constexpr std::array kUnits{"none", "inch", "centimetre"};
constexpr std::array kColourSpaces{"rgb", "gray", "cmyk", "lab"};
constexpr std::array kCompressions{"none",   "rle",  "lzw",  "zip",  "group3",
                                   "group4", "jpeg", "webp", "other"};
constexpr std::array kDisposals{"undefined", "none", "background", "previous"};
constexpr std::array kParameterTypes{"integer", "real", "text", "choice", "reals"};

template <class Enum>
const char* name_of(Enum value, Names names) {
  return names[static_cast<int>(value)];
}

template <class Enum>
Enum named(nb::handle name, Names names) {
  const std::string_view text = nb::cast<const char*>(name);
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) throw Error(ErrorCode::Usage, "unknown name: " + std::string(text));
  return static_cast<Enum>(found - names.begin());
}

// Python names a format as `identify` does, in lower case.
const std::map<FileFormat, std::string>& format_names() {
  static const auto names = [] {
    std::map<FileFormat, std::string> all{{FileFormat::None, "none"}};
    for (const FormatInfo& format : list_formats()) {
      for (const char c : format.name)
        all[format.id] += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return all;
  }();
  return names;
}

FileFormat format_named(nb::handle name) {
  const auto text = nb::cast<std::string>(name);
  for (const auto& [id, known] : format_names()) {
    if (known == text) return id;
  }
  throw Error(ErrorCode::Usage, "unknown name: " + text);
}

nb::bytes to_bytes(const std::vector<std::uint8_t>& data) {
  return nb::bytes(data.data(), data.size());
}

std::vector<std::uint8_t> bytes_from(nb::handle data) {
  const auto bytes = nb::cast<nb::bytes>(data);
  return {bytes.c_str(), bytes.c_str() + bytes.size()};
}

nb::tuple origin_fields(const Origin& origin) {
  const std::optional<Subsampling>& shared = origin.subsampling;
  nb::object background = nb::none();
  if (const auto& own = origin.background) {
    background = nb::make_tuple((*own)[0], (*own)[1], (*own)[2], (*own)[3]);
  }
  return nb::make_tuple(
      format_names().at(origin.format), name_of(origin.colour_space, kColourSpaces),
      name_of(origin.compression, kCompressions), origin.quality,
      shared ? nb::object(nb::make_tuple(shared->x, shared->y)) : nb::none(), background);
}

Origin origin_from(nb::handle fields) {
  Origin origin{format_named(fields[0]), named<ColourSpace>(fields[1], kColourSpaces),
                named<Compression>(fields[2], kCompressions),
                nb::cast<std::optional<int>>(fields[3])};
  if (const nb::object shared = fields[4]; !shared.is_none()) {
    origin.subsampling = {nb::cast<int>(shared[0]), nb::cast<int>(shared[1])};
  }
  if (const nb::object own = fields[5]; !own.is_none()) {
    const auto level = [&](int index) { return nb::cast<double>(own[index]); };
    origin.background = {level(0), level(1), level(2), level(3)};
  }
  return origin;
}

nb::list profile_pairs(const Metadata& metadata) {
  nb::list pairs;
  for (const auto& [name, profile] : metadata.profiles)
    pairs.append(nb::make_tuple(name, to_bytes(profile)));
  return pairs;
}

nb::list text_pairs(const Metadata& metadata) {
  nb::list pairs;
  for (const auto& [key, text] : metadata.texts) pairs.append(nb::make_tuple(key, text));
  return pairs;
}

template <class Number, std::size_t kCount>
nb::object list_or_none(const std::optional<std::array<Number, kCount>>& numbers) {
  if (!numbers) return nb::none();
  nb::list list;
  for (const Number number : *numbers) list.append(number);
  return list;
}

template <class Number, std::size_t kCount>
void take_numbers(nb::handle list, std::optional<std::array<Number, kCount>>& numbers) {
  if (list.is_none()) return;
  std::array<Number, kCount>& taken = numbers.emplace();
  for (std::size_t i = 0; i < kCount; ++i) taken[i] = nb::cast<Number>(list[i]);
}

nb::tuple colour_tag_fields(const ColourTags& tags) {
  return nb::make_tuple(tags.gamma, list_or_none(tags.chromaticities), list_or_none(tags.cicp),
                        tags.srgb_intent);
}

ColourTags colour_tags_from(nb::handle fields) {
  ColourTags tags{.gamma = nb::cast<std::optional<double>>(fields[0]),
                  .srgb_intent = nb::cast<std::optional<int>>(fields[3])};
  take_numbers(fields[1], tags.chromaticities);
  take_numbers(fields[2], tags.cicp);
  return tags;
}

nb::object frame_fields(const std::optional<Frame>& frame) {
  if (!frame) return nb::none();
  return nb::make_tuple(frame->delay, frame->ticks_per_second, name_of(frame->disposal, kDisposals),
                        frame->blends, frame->loops);
}

}  // namespace

nb::tuple to_python(const Layout& layout) {
  return nb::make_tuple(layout.height, layout.width, layout.channels,
                        name_of(layout.type, kSampleTypes));
}

Layout layout_from(nb::handle fields) {
  return {nb::cast<int>(fields[1]), nb::cast<int>(fields[0]), nb::cast<int>(fields[2]),
          named<SampleType>(fields[3], kSampleTypes)};
}

nb::tuple to_python(const Metadata& metadata) {
  nb::object resolution = nb::none();
  if (const auto& own = metadata.resolution) {
    resolution = nb::make_tuple(own->x, own->y, name_of(own->unit, kUnits));
  }
  nb::object page = nb::none();
  if (const auto& own = metadata.page) {
    page = nb::make_tuple(own->width, own->height, own->x, own->y);
  }
  return nb::make_tuple(to_bytes(metadata.icc), to_bytes(metadata.exif), to_bytes(metadata.xmp),
                        metadata.comment, resolution, metadata.orientation, metadata.palette_class,
                        origin_fields(metadata.origin), page, profile_pairs(metadata),
                        text_pairs(metadata), colour_tag_fields(metadata.colour_tags),
                        frame_fields(metadata.frame));
}

Metadata metadata_from(nb::handle fields) {
  if (fields.is_none()) return {};
  Metadata metadata{.icc = bytes_from(fields[0]),
                    .exif = bytes_from(fields[1]),
                    .xmp = bytes_from(fields[2]),
                    .comment = nb::cast<std::string>(fields[3]),
                    .orientation = nb::cast<int>(fields[5]),
                    .palette_class = nb::cast<bool>(fields[6]),
                    .origin = origin_from(fields[7])};
  if (const nb::object own = fields[4]; !own.is_none()) {
    metadata.resolution = {nb::cast<double>(own[0]), nb::cast<double>(own[1]),
                           named<ResolutionUnit>(own[2], kUnits)};
  }
  if (const nb::object own = fields[8]; !own.is_none()) {
    const auto side = [&](int index) { return nb::cast<std::int64_t>(own[index]); };
    metadata.page = {side(0), side(1), side(2), side(3)};
  }
  for (const nb::handle pair : nb::object(fields[9]))
    metadata.profiles[nb::cast<std::string>(pair[0])] = bytes_from(pair[1]);
  for (const nb::handle pair : nb::object(fields[10]))
    metadata.texts[nb::cast<std::string>(pair[0])] = nb::cast<std::string>(pair[1]);
  metadata.colour_tags = colour_tags_from(fields[11]);
  if (const nb::object own = fields[12]; !own.is_none()) {
    metadata.frame = {nb::cast<int>(own[0]), nb::cast<int>(own[1]),
                      named<Disposal>(own[2], kDisposals), nb::cast<bool>(own[3]),
                      nb::cast<int>(own[4])};
  }
  return metadata;
}

nb::tuple to_python(const DeviceInfo& device) {
  return nb::make_tuple(device.id, device.name, device.driver, device.is_gpu, device.compute_units,
                        device.memory_bytes, device.unusable_because);
}

nb::tuple to_python(const OptionInfo& option) {
  nb::list calls;
  for (const CallInfo& call : option.calls) {
    nb::list parameters;
    for (const ParameterInfo& p : call.parameters) {
      parameters.append(nb::make_tuple(p.name, name_of(p.type, kParameterTypes), p.help, p.choices,
                                       p.is_required, p.default_value));
    }
    calls.append(nb::make_tuple(call.name, parameters));
  }
  return nb::make_tuple(option.name, option.arguments, option.summary, option.details, calls);
}

static nb::dict fields_of(const PageFindings& page) {
  const auto angle = [](const PageAngle& a) { return nb::make_tuple(a.degrees, a.confidence); };
  const auto file = [](const std::vector<std::uint8_t>& bytes) {
    return nb::bytes(bytes.data(), bytes.size());
  };
  nb::list repairs;
  for (const Repair repair : page.repairs)
    repairs.append(std::string(kRepairNames[static_cast<int>(repair)]));
  nb::dict fields;
  fields["page"] = page.page;
  fields["source"] = nb::bytes(page.source.data(), page.source.size());
  fields["repairs"] = repairs;
  fields["doubts"] = page.doubts;
  fields["orientation"] = angle(page.orientation);
  fields["skew"] = angle(page.skew);
  fields["right_skew"] = page.right_skew ? nb::object(angle(*page.right_skew)) : nb::none();
  fields["scale"] = page.scale;
  fields["text_height_px"] = page.text_height_px;
  fields["has_pictures"] = page.has_pictures;
  fields["tones"] = std::string(kPageTonesNames[static_cast<int>(page.tones)]);
  fields["preview_before"] = file(page.preview_before);
  fields["preview_after"] = file(page.preview_after);
  return fields;
}

nb::tuple to_python(const Report& report) {
  nb::list pages;
  for (const PageFindings& page : report.pages) pages.append(fields_of(page));
  nb::list passes;
  for (const PassReport& pass : report.passes) {
    passes.append(nb::make_tuple(pass.steps, pass.strategy, pass.prepare_ms, pass.decode_ms,
                                 pass.compute_ms, pass.encode_ms, pass.decode_on, pass.encode_on));
  }
  return nb::make_tuple(report.device, report.reason, report.total_ms, passes, report.host_steps,
                        report.findings, pages);
}

}  // namespace pixwind::python
