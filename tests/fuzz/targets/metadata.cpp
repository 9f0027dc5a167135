#include "codecs/metadata/exif.h"
#include "codecs/metadata/icc.h"
#include "codecs/metadata/ifd.h"
#include "codecs/metadata/photoshop.h"
#include "codecs/metadata/reconcile.h"
#include "codecs/metadata/xmp.h"
#include "codecs/specimens/pictures.h"
#include "fuzz/targets/targets.h"

namespace pixwind::fuzz {
namespace {

using namespace codecs;
using namespace codecs::specimens;

bool run_profile(ByteSpan profile) {
  const Layout layout{2, 1, 1 + static_cast<int>(profile.size() % 4),
                      static_cast<SampleType>(profile.size() % 3)};
  std::vector<float> from(10, 0.5F);
  std::vector<float> to(10);
  if (icc_channels(profile) == 4) {
    const auto converter = SrgbConverter::from_cmyk(profile, SampleType::U16, layout.has_alpha());
    converter.convert(reinterpret_cast<std::byte*>(from.data()),
                      reinterpret_cast<std::byte*>(to.data()), 2);
    return converter.uses_profile();
  }
  const auto convert = [&](IccProfile source, IccProfile target) {
    const IccConverter converter(source, target, layout);
    converter.convert({from.data(), layout}, {to.data(), converter.output_layout()});
  };
  accepts([&] { convert(profile, srgb_profile()); });
  return accepts([&] { convert({}, profile); });
}

bool run_metadata(ByteSpan input) {
  if (icc_channels(input) != 0) return run_profile(input);
  Metadata metadata;
  adopt_exif(input, metadata);
  const bool accepted = !metadata.exif.empty() || text_of(input).starts_with("8BIM") ||
                        xmp_property(input, "dc:source");

  serialise_directory(descriptive_fields(input), 8, input.size() % 2 == 0, false);
  adopt_iptc(input, metadata);
  set_iptc_text(metadata, {2, 116}, "\u00a9");
  expect(iptc_text(metadata, {2, 116}) == "\u00a9", "an IPTC field is read as it was set");
  set_exif_text(metadata.exif, 315, "An artist");

  metadata.xmp.assign(input.begin(), input.end());
  metadata.orientation = 1 + static_cast<int>(input.size() % 8);
  metadata.resolution = {118.11, 300, static_cast<ResolutionUnit>(input.size() % 3)};
  add_resolution_to_exif(metadata);
  update_exif(metadata, {70'000, 5, 3, SampleType::U8});
  update_xmp(metadata, {70'000, 5, 3, SampleType::U8});
  if (std::optional<SplitXmp> split = split_xmp(input, input.size() / 2))
    merge_xmp(split->standard, split->extension);
  remove_previews(metadata);
  photoshop_resources(metadata);
  return accepted;
}

std::vector<Bytes> metadata_seeds() {
  Bytes with_xmp = camera_exif(Endian::Little, 0);
  append(with_xmp, bytes_of("<tiff:Orientation>3"));
  return {camera_exif(Endian::Big, 6),
          with_xmp,
          linear_profile(1),
          linear_profile(3),
          cmyk_profile(),
          bytes_from({"8BIM\4\4\0\0\0\0\0\6\x1c\2\x74\0\1c", 18}),
          bytes_from("<rdf:RDF><rdf:Description tiff:Orientation='3'><dc:source>" +
                     std::string(400, 'x') + "</dc:source></rdf:Description></rdf:RDF>")};
}

}  // namespace

const Target kMetadata{"metadata", run_metadata, metadata_seeds};

}  // namespace pixwind::fuzz
