#pragma once

#include <optional>
#include <span>

#include "core/buffer.h"
#include "jpeg/geometry.h"
#include "jpeg/huffman.h"

namespace pixwind::jpeg {

/// How a gray or RGB picture is to become a baseline JPEG.
/// backends/reference/jpeg_encoder.cpp states its coefficients, which are libjpeg's.
struct Encoding {
  Geometry geometry;                    ///< The chroma's factors are 1x1.
  std::array<Quantiser, 2> quantisers;  ///< The luma's and the chroma's, from 1 to 255.
  bool is_fast_dct = false;             ///< libjpeg's `ifast`, and not its `islow`.

  /// If given, they have a code for every symbol. Otherwise tables are fitted to the picture.
  std::optional<EncodingTables> tables;

  /// For the symbols of the picture.
  EncodingTables tables_for(const SymbolCounts& counts) const {
    return tables ? *tables : counts.fitted_tables();
  }
};

/// The result of an Encoding: what lies between a file's SOS segment and its EOI marker.
struct CodedScan {
  EncodingTables tables;
  std::span<const std::uint8_t> bytes;
  std::shared_ptr<const void> owner;  ///< Of the bytes.

  /// Takes the first `size` bytes of a buffer.
  void adopt(Buffer buffer, std::size_t size) {
    bytes = {buffer.as<std::uint8_t>(), size};
    owner = std::make_shared<Buffer>(std::move(buffer));
  }

  void copy_from(std::span<const std::uint8_t> coded) {
    Buffer buffer(coded.size());
    std::copy(coded.begin(), coded.end(), buffer.as<std::uint8_t>());
    adopt(std::move(buffer), coded.size());
  }
};

}  // namespace pixwind::jpeg
