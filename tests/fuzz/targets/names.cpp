#include "codecs/names.h"

#include "codecs/jpeg/defines.h"
#include "codecs/specimens/pictures.h"
#include "fuzz/targets/targets.h"

namespace pixwind::fuzz {
namespace {

using namespace codecs;
using namespace codecs::specimens;

/// Names are only parsed: no file is opened.
bool run_name(ByteSpan input) {
  const std::string text(text_of(input));
  accepts([&] { parse_compression(text); });
  accepts([&] { parse_subsampling(text); });
  accepts([&] { parse_interlace(text); });
  accepts([&] {
    Limits limits;
    limits.set("width", text);
    expect(limits.width >= 0 && limits.width <= kLargestSide, "a limit stays in range");
  });
  accepts([&] {
    static const Bytes jpeg = encode("jpg", smooth_picture(16, 16, 1));
    FileSettings settings;
    settings.defines.set("jpeg:size", text);
    open_specimen(jpeg, settings);
  });
  accepts([&] {
    Defines defines;
    defines.set("jpeg:extent", text);
    expect(jpeg_extent(defines) > 0, "an extent is positive");
  });
  return accepts([&] {
    const OutputName output = parse_output_name(text);
    expect(output.numbered(0) != output.numbered(1), "numbered names differ");
    parse_input_name(text);
  });
}

std::vector<Bytes> name_seeds() {
  std::vector<Bytes> seeds;
  for (const char* text :
       {"png:a b.jpg[0-3,-1]", "out-%03d.tif", "50%%-%d.png", "null:", "-", "4:2:0", "2x2,1x1",
        "Group4", "Plane", "1.5GiB", "unlimited", "640x480>"}) {
    seeds.push_back(bytes_from(text));
  }
  return seeds;
}

}  // namespace

const Target kNames{"names", run_name, name_seeds};

}  // namespace pixwind::fuzz
