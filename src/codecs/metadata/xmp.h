#pragma once

#include <optional>
#include "codecs/common/bytes.h"
#include "pixwind/metadata.h"
#include "pixwind/view.h"

/// The XMP packet, edited with pugixml. One that is not well-formed is carried as it is, and so is
/// one that needs no change.
namespace pixwind::codecs {

/// The text of a property by its usual prefix and name, in any letter case, such as "dc:rights".
/// The items of a list are joined by commas.
std::optional<std::string> xmp_property(ByteSpan xmp, std::string_view name);

/// Takes the orientation from the packet, unless the picture has one already.
void adopt_xmp_orientation(Metadata& metadata);

/// The length of the video that a phone's motion photo says it ends with, or 0.
std::int64_t xmp_video_bytes(ByteSpan xmp);

/// Makes the packet agree with the picture's orientation, resolution and size, and removes its
/// pointers to what follows a JPEG's end: gain maps, depth maps and videos, which are not carried.
void update_xmp(Metadata& metadata, const Layout& layout);

/// Removes the properties that hold other renderings of the picture.
void remove_xmp_previews(Bytes& xmp);

/// A JPEG holds 64 kB of XMP in one segment, and any more as an extension in others.
struct SplitXmp {
  Bytes standard;
  Bytes extension;
  std::string guid;  ///< The extension's MD5 in hexadecimal, by which the standard part names it.
};

/// Moves the largest properties into the extension until the rest has at most `most_bytes`. Nothing
/// if that cannot be done.
std::optional<SplitXmp> split_xmp(ByteSpan xmp, std::size_t most_bytes);

/// Adds the properties of an extension to the packet. False if either is damaged.
bool merge_xmp(Bytes& xmp, ByteSpan extension);

}  // namespace pixwind::codecs
