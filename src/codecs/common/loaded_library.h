#pragma once

#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <vector>

/// Codec libraries that are loaded when a file first needs them, so that other runs start as soon.
namespace pixwind::codecs {

/// A shared library that stays loaded for the rest of the process. A format derives a struct from
/// it, with a PIXWIND_LOADED member for each function that it calls, and gets it from loaded().
class LoadedLibrary {
 public:
  /// Loads the version of `name`, such as "libheif", that the build had the headers of. A
  /// stand-alone build also takes the earlier ones that src/codecs/CMakeLists.txt lists.
  explicit LoadedLibrary(std::string_view name);

  /// Throws ErrorCode::Format, with the package to install, if it or a function is missing.
  /// `subject` names the file that needs it.
  void require(std::string_view subject) const;

 protected:
  /// Null if it is missing, which require() then reports.
  void* find(const char* function);

 private:
  std::vector<std::string> candidates_;  ///< The newest comes first.
  std::string file_;
  void* handle_ = nullptr;
  std::string missing_function_;
};

template <class Library>
const Library& loaded(std::string_view subject) {
  static const Library library;
  library.require(subject);
  return library;
}

/// Owns a handle that a loaded function frees. A null one means that memory has run out.
template <class Handle, class Release>
auto owned(Handle* handle, Release* release) {
  if (handle == nullptr) throw std::bad_alloc();
  return std::unique_ptr<Handle, Release*>(handle, release);
}

/// Throws ErrorCode::Format: `subject` needs `what`, which comes in Debian's `package`.
[[noreturn]] void refuse_for_lack_of(std::string_view subject, std::string_view what,
                                     std::string_view package);

}  // namespace pixwind::codecs

/// A member with the name and the type of a function that the library's header declares.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define PIXWIND_LOADED(name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>(find(#name))
// NOLINTEND(bugprone-macro-parentheses)
