#include "pixwind/pixwind.h"

#include "codecs/codecs.h"
#include "io/output_file.h"
#include "platform/socket.h"

namespace pixwind {

std::string_view version() {
  return PIXWIND_VERSION;
}

void write_text_file(const std::string& path, std::string_view text) {
  io::OutputFile file(path);
  file.write(text);
  file.close();
  file.commit();
}

void remove_temporary_files() noexcept {
  codecs::remove_temporary_files();
  io::Listener::remove_file();
}

}  // namespace pixwind
