#include <algorithm>

#include "base/text.h"
#include "codecs/specimens/pictures.h"
#include "fuzz/targets/targets.h"
#include "pixwind/pipeline.h"

namespace pixwind::fuzz {
namespace {

// What could make the parser open a file: a profile, or an @ as it is, escaped, or in hex.
bool may_name_a_file(std::string_view json) {
  const std::string text = to_lower(json);
  return std::ranges::any_of(std::array{"profile", "@", "\\u00", "40"},
                             [&](const char* part) { return text.find(part) != text.npos; });
}

bool run_pipeline_json(ByteSpan input) {
  const std::string_view json = codecs::text_of(input);
  Pipeline pipeline;
  if (may_name_a_file(json) || !accepts([&] { pipeline = Pipeline::from_json(json); }))
    return false;
  expect(Pipeline::from_json(pipeline.to_json()) == pipeline, "its JSON gives it back");
  expect(Pipeline(pipeline.to_string()) == pipeline, "its string gives it back");
  return true;
}

std::vector<Bytes> pipeline_seeds() {
  std::vector<Bytes> seeds;
  for (const char* options :
       {"", "-resize 25% -unsharp 0x1", "a.png '(' -read -b.png +repage ')' -composite",
        "-set comment \"it's \xff\" -comment '' caf\xc3\xa9.jpg -morphology Open 'Disk:2'"}) {
    seeds.push_back(codecs::specimens::bytes_from(Pipeline(options).to_json()));
  }
  return seeds;
}

}  // namespace

const Target kPipelines{"pipelines", run_pipeline_json, pipeline_seeds};

}  // namespace pixwind::fuzz
