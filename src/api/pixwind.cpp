#include "pixwind/pixwind.h"

#include "codecs/codecs.h"

namespace pixwind {

std::string_view version() {
  return PIXWIND_VERSION;
}

void remove_temporary_files() noexcept {
  codecs::remove_temporary_files();
}

}  // namespace pixwind
