#include "codecs/common/bytes.h"

namespace pixwind::codecs {

void append(Bytes& to, ByteSpan bytes) {
  to.insert(to.end(), bytes.begin(), bytes.end());
}

}  // namespace pixwind::codecs
