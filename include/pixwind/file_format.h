#pragma once

namespace pixwind {

/// A kind of file. The values are part of the interface, so a new one goes at the end.
enum class FileFormat {
  None,
  Jpeg,
  Png,
  Tiff,
  Webp,
  Bmp,
  Gif,
  Pbm,
  Pgm,
  Ppm,
  Pam,
  Pfm,
  Apng,
  Heic,
  Avif,
  Jxl,
  Jp2,
  Pdf,
  Svg,
  Ico,
  Tga,
  // Raw samples, without a header.
  Gray,
  Rgb,
  Rgba,
  Bgr,
  Bgra,
  Mono,
};

}  // namespace pixwind
