#pragma once

#include <optional>
#include <vector>

#include "jpeg/encoding.h"
#include "jpeg/frame.h"

/// JPEG, a sample at a time: the statement of what a device must give. Each function gives nothing,
/// or false, where the work must be left to libjpeg.
namespace pixwind::reference {

/// The blocks of a flawless scan, in its order.
std::optional<std::vector<jpeg::Block>> decode_blocks(const jpeg::Frame& frame);

/// Fills `pixels`, which have the frame's layout.
bool decode_jpeg(const jpeg::Frame& frame, const MutableImageView& pixels);

/// The blocks of a picture, in the order of the scan.
std::optional<std::vector<jpeg::Block>> transform_blocks(const jpeg::Encoding& encoding,
                                                         const ImageView& pixels);

std::optional<jpeg::CodedScan> encode_jpeg(const jpeg::Encoding& encoding, const ImageView& pixels);

}  // namespace pixwind::reference
