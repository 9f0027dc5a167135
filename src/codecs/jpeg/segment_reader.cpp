#include "codecs/jpeg/segment_reader.h"

#include <fmt/core.h>
#include "codecs/jpeg/common.h"
#include "codecs/metadata/exif.h"
#include "codecs/metadata/ifd_reader.h"
#include "codecs/metadata/photoshop.h"
#include "codecs/metadata/texts.h"
#include "codecs/metadata/xmp.h"

namespace pixwind::codecs {

void JpegSegmentReader::take(int marker, ByteSpan segment) {
  input_.check_metadata(bytes_ += std::ssize(segment));
  const std::string_view text = text_of(segment);
  const auto has_label = [&](std::string_view label, std::size_t fields = 0) {
    if (!text.starts_with(label) || text.size() < label.size() + fields) return false;
    segment = segment.subspan(label.size());
    return true;
  };
  constexpr std::size_t kGuidBytes = 32;
  if (marker == JPEG_COM) {
    metadata_.comment += text.substr(0, text.find('\0'));
  } else if (text.starts_with(kJpegExifLabel.substr(0, 5))) {
    if (metadata_.exif.empty()) adopt_exif(segment, metadata_);
  } else if (has_label(kJpegXmpLabel)) {
    if (metadata_.xmp.empty()) append(metadata_.xmp, segment);
  } else if (has_label(kJpegExtendedXmpLabel,
                       kGuidBytes + 8)) {  // the GUID, the length and the offset
    const std::uint64_t offset = load_integer(&segment[kGuidBytes + 4], 4, Endian::Big);
    xmp_pieces_[std::string(text_of(segment.first(kGuidBytes)))][offset].assign(
        segment.begin() + kGuidBytes + 8, segment.end());
  } else if (has_label(kJpegIccLabel, 2)) {  // the piece's number, and the count
    icc_pieces_.try_emplace(segment[0], segment.begin() + 2, segment.end());
  } else if (has_label(kJpegPhotoshopLabel)) {
    append(photoshop_, segment);
  } else if (has_label({"MPF\0", 4})) {
    take_picture_list(segment);
  } else if (marker == JPEG_APP0 + 11 && has_label("JP")) {
    page_.extras = "its content credentials";  // whose signature no new file would match
  } else if (marker > JPEG_APP0 + 2 && marker != JPEG_APP0 + 13) {
    const int before = other_counts_[marker]++;
    set_profile(metadata_,
                fmt::format("app{}{}", marker - JPEG_APP0,
                            before == 0 ? "" : fmt::format(".{:04}", before)),
                segment);
  } else if (text.starts_with("FLIR")) {
    page_.unread = "its thermal data";
  }
}

/// CIPA DC-007 lists the pictures that follow the first one's end, each in 16 bytes.
void JpegSegmentReader::take_picture_list(ByteSpan directory) {
  constexpr int kPictureList = 0xb002;
  constexpr int kPreviewClass = 1;
  constexpr int kFrameClass = 2;  // a panorama's, a stereo pair's, or one of several angles
  IfdReader reader(directory);
  const Ifd first = reader.read(reader.first_offset());
  const IfdEntry* list = first.find(kPictureList);
  for (std::uint64_t at = 16; list != nullptr && at + 16 <= list->value_bytes; at += 16) {
    const std::uint64_t kind = reader.load(list->value_position + at, 4) >> 16 & 0xff;
    // Editors often keep the list, and drop the pictures.
    const std::uint64_t offset = reader.load(list->value_position + at + 8, 4);
    const std::uint64_t size = reader.load(list->value_position + at + 4, 4);
    if (kind == kPreviewClass || std::cmp_greater(offset + size, input_.file.size())) continue;
    if (kind == kFrameClass) {
      page_.unread = "its further pictures";
    } else {
      page_.extras = "its further pictures, such as an HDR gain map";
    }
  }
}

void JpegSegmentReader::finish() {
  join_icc();
  join_xmp();
  if (!adopt_photoshop(photoshop_, metadata_))
    input_.warn("its Photoshop resources are damaged, and some were left out");
  adopt_xmp_orientation(metadata_);
  if (const std::int64_t bytes = xmp_video_bytes(metadata_.xmp);
      bytes > 8 && bytes < input_.file.size()) {
    io::Reader reader(input_.file);
    reader.seek(input_.file.size() - bytes + 4);
    if (text_of(reader.read_vector(4)) == "ftyp") page_.unread = "the video of its motion photo";
  }
}

void JpegSegmentReader::join_icc() {
  Bytes& icc = metadata_.icc;
  for (const auto& [number, piece] : icc_pieces_) append(icc, piece);
  // A profile starts with its own length, which is more to be trusted than the count of pieces.
  if (icc.empty() || (icc.size() >= 4 && load_integer(icc.data(), 4, Endian::Big) <= icc.size()))
    return;
  input_.warn("a piece of its ICC profile is missing, so the profile was ignored");
  icc.clear();
}

void JpegSegmentReader::join_xmp() {
  if (text_of(metadata_.xmp).find("HasExtendedXMP") == std::string_view::npos) return;
  const std::optional<std::string> guid = xmp_property(metadata_.xmp, "xmpNote:HasExtendedXMP");
  if (!guid || !xmp_pieces_.contains(*guid)) return;
  Bytes extension;
  for (const auto& [offset, piece] : xmp_pieces_[*guid]) {
    if (offset == extension.size()) append(extension, piece);
  }
  if (!merge_xmp(metadata_.xmp, extension))
    input_.warn("its extended XMP is damaged, and was ignored");
}

}  // namespace pixwind::codecs
