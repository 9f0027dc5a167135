#include <cstdio>
#include <cstdlib>
#include <string>

#include "fuzz/targets/targets.h"
#include "io/output_file.h"
#include "platform/system.h"

namespace {

const pixwind::fuzz::Target* chosen_target = nullptr;

}  // namespace

/// Fontconfig keeps its configuration through offsets, which the leak checker cannot follow, and
/// Raqm 0.7 never frees a layout's features.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libfontconfig\nleak:raqm_add_font_feature\n";
}

/// Picks the target that PIXWIND_FUZZ_TARGET names, and puts its seeds into PIXWIND_FUZZ_CORPUS.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  using namespace pixwind;
  std::string names;
  for (const fuzz::Target* target : fuzz::kTargets) {
    if (target->name == system::environment("PIXWIND_FUZZ_TARGET")) chosen_target = target;
    names += ' ' + std::string(target->name);
  }
  if (chosen_target == nullptr) {
    std::fprintf(stderr, "set PIXWIND_FUZZ_TARGET to one of:%s\n", names.c_str());
    std::exit(2);
  }
  if (const auto folder = system::environment("PIXWIND_FUZZ_CORPUS")) {
    int number = 0;
    for (const fuzz::Bytes& seed : chosen_target->seeds()) {
      io::OutputFile file(*folder + "/seed-" + std::to_string(number++));
      file.write(seed);
      file.close();
      file.commit();
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen_target->run({data, size});
  return 0;
}
