#include "codecs/common/loaded_library.h"

#include "base/fail.h"
#include "platform/system.h"

namespace pixwind::codecs {

LoadedLibrary::LoadedLibrary(const std::string& file, std::string package)
    : file_(file), package_(std::move(package)), handle_(system::open_library(file.c_str())) {}

void LoadedLibrary::require(std::string_view subject) const {
  if (handle_ == nullptr) refuse_for_lack_of(subject, "the library " + file_, package_);
  if (missing_function_.empty()) return;
  refuse_for_lack_of(subject, fmt::format("a {} that has {}", file_, missing_function_), package_);
}

void* LoadedLibrary::find(const char* function, bool is_optional) {
  void* const found = handle_ != nullptr ? system::find_symbol(handle_, function) : nullptr;
  if (found == nullptr && !is_optional) missing_function_ = function;
  return found;
}

void refuse_for_lack_of(std::string_view subject, std::string_view what, std::string_view package) {
  fail(ErrorCode::Format, "{}: this format needs {}; install the package {}", subject, what,
       package);
}

}  // namespace pixwind::codecs
