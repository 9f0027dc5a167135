#include "codecs/metadata/lcms.h"

#include <algorithm>
#include <array>
#include <new>

namespace pixwind::codecs {

OpenProfile open_profile(ByteSpan bytes) {
  return OpenProfile(cmsOpenProfileFromMem(bytes.data(), bytes.size()));
}

Bytes bytes_of_profile(const OpenProfile& profile) {
  cmsUInt32Number size = 0;
  if (!profile || !cmsSaveProfileToMem(profile.get(), nullptr, &size)) throw std::bad_alloc();
  Bytes saved(size);
  if (!cmsSaveProfileToMem(profile.get(), saved.data(), &size)) throw std::bad_alloc();
  // The header would hold the time of this call, and no two files would be alike.
  constexpr std::array<std::uint8_t, 12> kFirstOfJanuary2000 = {0x07, 0xd0, 0, 1, 0, 1};
  std::ranges::copy(kFirstOfJanuary2000, &saved[24]);
  return saved;
}

}  // namespace pixwind::codecs
