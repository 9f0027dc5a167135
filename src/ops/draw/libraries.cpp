#include "ops/draw/libraries.h"

#include "base/unsupported.h"
#include "platform/system.h"

namespace pixwind::ops::draw {
namespace {

template <class Function>
void find_function(const char* library, const char* name, Function*& function) {
  void* const handle = system::open_library(library);
  if (handle != nullptr) function = reinterpret_cast<Function*>(system::find_symbol(handle, name));
  if (function == nullptr) {
    fail_unsupported(ErrorCode::Io, "text and drawing need the library {}, which is {}", library,
                     handle == nullptr ? "not installed" : "too old");
  }
}

}  // namespace

#define PIXWIND_FIND(name) find_function(library, #name, found.name);
#define PIXWIND_LOADER(Type, getter, file, FUNCTIONS) \
  const Type& getter() {                              \
    static const Type functions = [] {                \
      const char* const library = file;               \
      Type found;                                     \
      FUNCTIONS(PIXWIND_FIND)                         \
      return found;                                   \
    }();                                              \
    return functions;                                 \
  }

PIXWIND_LOADER(Cairo, cairo, "libcairo.so.2", PIXWIND_CAIRO_FUNCTIONS)
PIXWIND_LOADER(FreeType, freetype, "libfreetype.so.6", PIXWIND_FREETYPE_FUNCTIONS)
PIXWIND_LOADER(Fontconfig, fontconfig, "libfontconfig.so.1", PIXWIND_FONTCONFIG_FUNCTIONS)
PIXWIND_LOADER(Raqm, raqm, "libraqm.so.0", PIXWIND_RAQM_FUNCTIONS)

#undef PIXWIND_LOADER
#undef PIXWIND_FIND

}  // namespace pixwind::ops::draw
