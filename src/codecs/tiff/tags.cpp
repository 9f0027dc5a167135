#include "codecs/tiff/tags.h"

#include <tiff.h>
#include <algorithm>
#include "codecs/metadata/photoshop.h"
#include "codecs/metadata/resolution.h"
#include "codecs/metadata/texts.h"

namespace pixwind::codecs {
namespace {

constexpr int kGeoTiffKeysTag = 34735;
constexpr int kPhotoshopLayersTag = 37724;

bool holds_sensor_data(IfdReader& reader, const Ifd& directory) {
  constexpr int kLinearRaw = 34892;
  constexpr int kLeafDataTag = 34310;
  // The makers' own schemes: Sony's, Epson's, Samsung's two, Nikon's, Kodak's and Pentax's.
  constexpr std::uint64_t kRawCompressions[] = {32767, 32769, 32770, 32772, 34713, 65000, 65535};
  const std::uint64_t photometric = reader.integer(directory.find(TIFFTAG_PHOTOMETRIC));
  return photometric == PHOTOMETRIC_CFA || photometric == kLinearRaw ||
         std::ranges::count(kRawCompressions, reader.integer(directory.find(TIFFTAG_COMPRESSION))) >
             0 ||
         directory.find(TIFFTAG_DNGVERSION) != nullptr || directory.find(kLeafDataTag) != nullptr;
}

bool is_reduced(IfdReader& reader, const Ifd& directory) {
  return (reader.integer(directory.find(TIFFTAG_SUBFILETYPE)) & FILETYPE_REDUCEDIMAGE) != 0;
}

}  // namespace

void read_tiff_metadata(const ReadContext& input, IfdReader& reader, const Ifd& directory,
                        Page& page) {
  Metadata& metadata = page.info.metadata;
  const auto bytes = [&](int tag) {
    const IfdEntry* entry = directory.find(tag);
    if (entry != nullptr) input.check_metadata(static_cast<std::int64_t>(entry->value_bytes));
    return reader.stored_bytes(entry);
  };
  const auto text = [&](int tag) {
    const Bytes value = bytes(tag);
    return std::string(value.begin(), std::ranges::find(value, 0));
  };
  TiffDirectory fields =
      descriptive_fields(reader, directory, input.settings.limits.metadata_bytes);
  for (const TiffField& field : fields) {
    const std::string value(field.value.begin(), std::ranges::find(field.value, 0));
    const auto* known = std::ranges::find(kTextTags, field.tag, &TextTag::tag);
    if (known != std::end(kTextTags) && !value.empty())
      metadata.texts[std::string(known->key)] = as_utf8(value);
  }
  // ImageMagick takes the description as the comment, and a page's name as its label.
  metadata.comment = text(TIFFTAG_IMAGEDESCRIPTION);
  std::erase_if(fields, [](const TiffField& field) {
    return field.tag == TIFFTAG_IMAGEDESCRIPTION || field.tag == TIFFTAG_PAGENAME;
  });
  if (!fields.empty()) {
    metadata.exif = tiff_header(false, 8);
    append(metadata.exif, serialise_directory(fields, 8, false, false));
  }
  metadata.icc = bytes(TIFFTAG_ICCPROFILE);
  metadata.xmp = bytes(TIFFTAG_XMLPACKET);
  if (!adopt_photoshop(bytes(TIFFTAG_PHOTOSHOP), metadata))
    input.warn("its Photoshop resources are damaged, and some were left out");
  if (const Bytes iptc = bytes(TIFFTAG_RICHTIFFIPTC); !iptc.empty())
    set_profile(metadata, "iptc", iptc);

  if (directory.find(TIFFTAG_SUBIFD) != nullptr) page.extras = "its sub-pictures";
  if (directory.find(kGeoTiffKeysTag) != nullptr) page.extras = "its georeferencing";
  if (directory.find(kPhotoshopLayersTag) != nullptr) page.unread = "its Photoshop layers";
}

void add_tiff_metadata(TiffDirectory& fields, const Metadata& metadata) {
  // Of two fields with one tag, the first is written.
  const auto add_bytes = [&](std::uint16_t tag, TiffType type, ByteSpan value) {
    if (!value.empty()) fields.push_back({tag, type, {value.begin(), value.end()}});
  };
  const auto add_text = [&](int tag, const std::string* text) {
    if (text != nullptr && !text->empty())
      add_bytes(tag, TiffType::Ascii, bytes_of({text->c_str(), text->size() + 1}));
  };
  add_bytes(TIFFTAG_ICCPROFILE, TiffType::Undefined, metadata.icc);
  add_bytes(TIFFTAG_XMLPACKET, TiffType::Byte, metadata.xmp);
  add_bytes(TIFFTAG_RICHTIFFIPTC, TiffType::Undefined, profile_named(metadata, "iptc"));
  if (metadata.profiles.contains("8bim"))
    add_bytes(TIFFTAG_PHOTOSHOP, TiffType::Byte, photoshop_resources(metadata));
  add_text(TIFFTAG_IMAGEDESCRIPTION, &metadata.comment);
  for (const TextTag& known : kTextTags) add_text(known.tag, find_text(metadata, known.key));
  if (metadata.orientation != 0) {
    fields.push_back(tiff_numbers(TIFFTAG_ORIENTATION, TiffType::Short,
                                  {static_cast<std::uint64_t>(metadata.orientation)}));
  }
  if (metadata.resolution) {
    const auto [x, y, unit] = *metadata.resolution;
    for (const auto& [tag, value] : {std::pair{TIFFTAG_XRESOLUTION, x}, {TIFFTAG_YRESOLUTION, y}}) {
      const auto [numerator, denominator] = as_fraction(value);
      fields.push_back(tiff_numbers(tag, TiffType::Rational, {numerator, denominator}));
    }
    fields.push_back(tiff_numbers(TIFFTAG_RESOLUTIONUNIT, TiffType::Short,
                                  {static_cast<std::uint64_t>(unit_code(unit))}));
  }
  for (TiffField& field : descriptive_fields(metadata.exif)) fields.push_back(std::move(field));
  for (const TextTag& known : kTextTags) {
    if (!known.png_keyword.empty()) add_text(known.tag, find_text(metadata, known.png_keyword));
  }
  add_text(TIFFTAG_IMAGEDESCRIPTION, find_text(metadata, "Description"));
}

bool is_camera_raw(const io::InputFile& file) {
  // Canon's and Phase One's marks follow the TIFF header.
  std::array<char, 12> head{};
  io::Reader(file).read_some(head.data(), head.size());
  const std::string_view mark(&head[8], 4);
  IfdReader reader(file);
  if (mark == std::string_view("CR\2\0", 4) && reader.first_offset() == 16) return true;
  const Ifd first = reader.read(reader.first_offset());
  if (holds_sensor_data(reader, first)) return true;
  if ((mark == "IIII" || mark == "MMMM") && first.find(TIFFTAG_MAKE) != nullptr &&
      is_reduced(reader, first))
    return true;
  const IfdEntry* children = first.find(TIFFTAG_SUBIFD);
  for (std::uint64_t i = 0; children != nullptr && i < children->count(); ++i) {
    const Ifd child = reader.read(reader.integer(children, i));
    // In TIFF/EP the first picture is a preview, and the real one hangs from it.
    const bool is_real_picture =
        is_reduced(reader, first) && !child.entries.empty() && !is_reduced(reader, child);
    if (is_real_picture || holds_sensor_data(reader, child)) return true;
  }
  const Ifd second = reader.read(first.next);
  return holds_sensor_data(reader, second) || holds_sensor_data(reader, reader.read(second.next));
}

}  // namespace pixwind::codecs
