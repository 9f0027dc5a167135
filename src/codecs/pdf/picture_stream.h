#pragma once

#include "codecs/common/bytes.h"
#include "codecs/encoder.h"

namespace pixwind::codecs {

/// A picture's coded samples, and the entries of its dictionary that say how they are coded.
struct PdfPictureStream {
  Bytes data;
  std::string entries;
};

/// The compression that `-compress` asks for; or else Group 4 for bilevel pictures, JPEG for those
/// that came from one, and deflate for the rest.
Compression pdf_compression(const WriteContext& to);

/// Codes gray, RGB or bilevel pixels with the encoders of the formats that have these compressions.
PdfPictureStream encode_pdf_picture(const WriteContext& to, const ImageView& pixels,
                                    Compression compression);

}  // namespace pixwind::codecs
