#include "codecs/common/loaded_library.h"

#include "base/text.h"
#include "base/unsupported.h"
#include "platform/system.h"

namespace pixwind::codecs {
namespace {

std::vector<std::string> sonames_of(std::string_view name) {
  std::vector<std::string> sonames;
  for (const std::string_view soname : split(PIXWIND_SONAMES, " ")) {
    if (soname.starts_with(name)) sonames.emplace_back(soname);
  }
  if (sonames.empty()) sonames.emplace_back(name);
  return sonames;
}

/// By Debian's policy: libheif.so.1 is in libheif1, and libopenjp2.so.7 in libopenjp2-7.
std::string package_of(std::string soname) {
  const std::size_t at = soname.find(".so.");
  if (at == soname.npos) return soname;
  return soname.replace(at, 4, soname[at - 1] >= '0' && soname[at - 1] <= '9' ? "-" : "");
}

}  // namespace

LoadedLibrary::LoadedLibrary(std::string_view name) : candidates_(sonames_of(name)) {
  for (const std::string& candidate : candidates_) {
    file_ = candidate;
    handle_ = system::open_library(file_.c_str());
    if (handle_ != nullptr) break;
  }
}

void LoadedLibrary::require(std::string_view subject) const {
  if (handle_ == nullptr && candidates_.size() > 1) {
    const std::string& newest = candidates_.front();
    const std::string& oldest = candidates_.back();
    refuse_for_lack_of(subject, fmt::format("a library from {} to {}", oldest, newest),
                       fmt::format("{} or {}", package_of(oldest), package_of(newest)));
  }
  if (handle_ == nullptr) refuse_for_lack_of(subject, "the library " + file_, package_of(file_));
  if (missing_function_.empty()) return;
  refuse_for_lack_of(subject, fmt::format("a {} that has {}", file_, missing_function_),
                     package_of(file_));
}

void* LoadedLibrary::find(const char* function) {
  void* const found = handle_ != nullptr ? system::find_symbol(handle_, function) : nullptr;
  if (found == nullptr) missing_function_ = function;
  return found;
}

void refuse_for_lack_of(std::string_view subject, std::string_view what, std::string_view package) {
  fail_unsupported(ErrorCode::Format, "{}: this format needs {}; install the package {}", subject,
                   what, package);
}

}  // namespace pixwind::codecs
