// Highway's own assertions, in debug and sanitizer builds, call a function of its library, which
// pixwind does not link.

#include <hwy/base.h>

#include <cstdio>
#include <cstdlib>

#if HWY_IS_DEBUG_BUILD
__attribute__((weak)) void hwy::Abort(const char* file, int line, const char* format, ...) {
  std::fprintf(stderr, "%s:%d: %s\n", file, line, format);
  std::abort();
}
#endif
