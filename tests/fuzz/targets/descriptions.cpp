#include "codecs/formats.h"
#include "codecs/metadata/exif_text.h"
#include "codecs/png/canvas.h"
#include "fuzz/targets/targets.h"

namespace pixwind::fuzz {
namespace {

/// None of these readers refuses anything, so the input counts as accepted if one finds something.
bool run_description(ByteSpan input) {
  Metadata metadata;
  codecs::read_png_page("caNv", input.last(std::min<std::size_t>(input.size(), 16)), metadata);
  codecs::read_png_page("oFFs", input.last(std::min<std::size_t>(input.size(), 9)), metadata);

  const bool has_fields = !codecs::exif_fields(input).empty();
  const codecs::Format* format = codecs::detect_format(input);
  if (format == nullptr) return has_fields;
  const io::InputFile file(Bytes(input.begin(), input.end()), "specimen");
  if (format->describe != nullptr) {
    expect(format->describe(file).size() <= input.size(), "a file has no more pages than bytes");
  }
  return true;
}

std::vector<Bytes> description_seeds() {
  std::vector<Bytes> seeds = kFiles.seeds();
  for (Bytes& block : kMetadata.seeds()) {
    if (run_description(block)) seeds.push_back(std::move(block));
  }
  return seeds;
}

}  // namespace

const Target kDescriptions{"descriptions", run_description, description_seeds};

}  // namespace pixwind::fuzz
