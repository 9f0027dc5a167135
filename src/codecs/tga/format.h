#pragma once

#include "codecs/format.h"

namespace pixwind::codecs {

extern const Format kTgaFormat;

/// The first bytes of a Truevision TGA.
struct TgaHeader {
  static constexpr int kBytes = 18;

  /// The kinds of picture, and the bit that marks one as run-length coded.
  static constexpr int kIndexed = 1;
  static constexpr int kColour = 2;
  static constexpr int kGray = 3;
  static constexpr int kRuns = 8;

  /// The bits of `descriptor`.
  static constexpr int kAlphaBits = 0x0f;
  static constexpr int kFromRight = 0x10;
  static constexpr int kFromTop = 0x20;

  /// TGA has no signature: this gives nothing unless every field has a value that it may have.
  static std::optional<TgaHeader> parse(ByteSpan head);

  int comment_bytes = 0;
  int kind = 0;
  bool has_runs = false;
  int first_index = 0;
  int colours = 0;
  int colour_bits = 0;
  int width = 0;
  int height = 0;
  int bits = 0;
  int descriptor = 0;
};

std::vector<Page> scan_tga(const SharedReadContext& input);
std::unique_ptr<RowSink> write_tga(const WriteContext& to);

}  // namespace pixwind::codecs
