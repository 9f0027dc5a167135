#include "pixwind/pixwind.h"

#include "io/temporary.h"

namespace pixwind {

std::string_view version() {
  return PIXWIND_VERSION;
}

void remove_temporary_files() noexcept {
  io::Temporary::remove_all();
}

}  // namespace pixwind
