#include "codecs/jpeg/parallel/recoder.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/parallel.h"

namespace pixwind::codecs {
namespace {

constexpr int kPairSymbols = 2 * jpeg::kSymbols;

// The bytes up to and including the next 0xff, or else all of them.
ByteSpan through_next_ff(ByteSpan bytes) {
  const auto* found =
      static_cast<const std::uint8_t*>(std::memchr(bytes.data(), 0xff, bytes.size()));
  return found != nullptr ? bytes.first(found + 1 - bytes.data()) : bytes;
}

// Eight bytes more follow, for bit_window().
Bytes without_stuffing(ByteSpan coded) {
  Bytes plain;
  plain.reserve(coded.size() + 8);
  while (!coded.empty()) {
    const ByteSpan run = through_next_ff(coded);
    append(plain, run);
    coded = coded.subspan(std::min(run.size() + 1, coded.size()));
  }
  plain.resize(plain.size() + 8);
  return plain;
}

std::uint8_t* copy_with_stuffing(ByteSpan plain, std::uint8_t* to) {
  while (!plain.empty()) {
    const ByteSpan run = through_next_ff(plain);
    to = std::copy(run.begin(), run.end(), to);
    if (run.back() == 0xff) *to++ = 0;
    plain = plain.subspan(run.size());
  }
  return to;
}

}  // namespace

JpegRecoder::JpegRecoder(const jpeg_compress_struct& compressor) {
  for (int pair = 0; pair < 2; ++pair) {
    standard_codes_.emplace_back(*compressor.dc_huff_tbl_ptrs[pair]);
    standard_codes_.emplace_back(*compressor.ac_huff_tbl_ptrs[pair]);
  }
  for (int component = 0; component < compressor.num_components; ++component) {
    const jpeg_component_info& own = compressor.comp_info[component];
    for (int i = 0; i < own.h_samp_factor * own.v_samp_factor; ++i) {
      mcu_.push_back({component, own.ac_tbl_no, i == 0});
    }
  }
  const jpeg_component_info& luma = compressor.comp_info[0];
  mcu_columns_ = ceil_div(static_cast<int>(compressor.image_width), DCTSIZE * luma.h_samp_factor);
  mcu_height_ = DCTSIZE * luma.v_samp_factor;
}

void JpegRecoder::take(std::size_t index, ByteSpan coded, int rows) {
  const Bytes plain = without_stuffing(coded);
  const int mcus = mcu_columns_ * ceil_div(rows, mcu_height_);
  // A block has at most a symbol for each coefficient, and no standard code is shorter than 2 bits.
  const Buffer room(sizeof(Token) * std::min(mcus * mcu_.size() * DCTSIZE2, 4 * plain.size()));
  Token* next = room.as<Token>();
  Piece& piece = pieces_[index];
  std::size_t bit = 0;
  for (int mcu = 0; mcu < mcus; ++mcu) {
    for (const Block& block : mcu_) {
      jpeg::SymbolCounts::Pair& counts = piece.counts.pairs[block.pair];
      const auto take_symbol = [&](int is_ac, std::uint64_t window) {
        const JpegSymbol found = standard_codes_[2 * block.pair + is_ac].symbol(window);
        const int symbol = 16 * found.zeros + std::countr_one(found.mask);
        ++(is_ac == 0 ? counts.dc : counts.ac)[symbol];
        *next++ = {
            static_cast<std::uint16_t>(kPairSymbols * block.pair + jpeg::kSymbols * is_ac + symbol),
            static_cast<std::uint16_t>(std::rotl(window, found.bits) & found.mask)};
        bit += found.bits;
        return found;
      };
      const std::uint64_t window = bit_window(plain.data(), bit);
      piece.last_dc[block.component] += take_symbol(0, window).value(window);
      if (mcu == 0 && block.is_first) {
        piece.first_tokens[block.component] = next - 1 - room.as<Token>();
        piece.first_dc[block.component] = piece.last_dc[block.component];
      }
      for (int position = 1; position < DCTSIZE2;) {
        const JpegSymbol found = take_symbol(1, bit_window(plain.data(), bit));
        if (found.ends_block()) break;
        position += found.zeros + 1;
      }
    }
  }
  piece.tokens.assign(room.as<Token>(), next);
}

// A piece's first DCs were coded as differences from 0, and must follow those of the piece before.
void JpegRecoder::continue_dc(const Piece& before, Piece& piece) const {
  for (const Block& block : mcu_) {
    if (!block.is_first) continue;
    Token& token = piece.tokens[piece.first_tokens[block.component]];
    const int step = piece.first_dc[block.component] - before.last_dc[block.component];
    const int size = static_cast<int>(std::bit_width<unsigned>(std::abs(step)));
    --piece.counts.pairs[block.pair].dc[token.symbol % jpeg::kSymbols];
    ++piece.counts.pairs[block.pair].dc[size];
    token = {static_cast<std::uint16_t>(kPairSymbols * block.pair + size),
             static_cast<std::uint16_t>((step < 0 ? step - 1 : step) & ((1 << size) - 1))};
  }
}

// The piece's `bits`, after `skipped_bits` zeros, and then zeros to the end of the byte.
Bytes JpegRecoder::pack(const Piece& piece, std::span<const jpeg::HuffmanCode> codes,
                        int skipped_bits, std::int64_t bits) {
  const std::size_t size = ceil_div(skipped_bits + bits, 8);
  Bytes packed(size + 8);
  std::uint8_t* to = packed.data();
  std::uint64_t pending = 0;  // its lowest `count` bits are not yet a whole byte
  int count = skipped_bits;
  for (const Token token : piece.tokens) {
    const jpeg::HuffmanCode code = codes[token.symbol];
    const int value_bits = token.symbol % 16;
    pending = (pending << code.length | code.bits) << value_bits | token.value;
    count += code.length + value_bits;
    // Storing eight bytes each time, and moving on by the whole ones, needs no branch.
    const std::uint64_t word = __builtin_bswap64(pending << (64 - count));
    std::memcpy(to, &word, sizeof word);
    to += count / 8;
    count %= 8;
  }
  packed.resize(size);
  return packed;
}

jpeg::CodedScan JpegRecoder::join(int threads) {
  jpeg::SymbolCounts all;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    if (i > 0) continue_dc(pieces_[i - 1], pieces_[i]);
    all += pieces_[i].counts;
  }
  jpeg::CodedScan scan{all.fitted_tables()};
  std::vector<jpeg::HuffmanCode> codes;
  for (const jpeg::ComponentTables& pair : scan.tables) {
    for (const auto& some : {pair.dc.codes(), pair.ac.codes()})
      codes.insert(codes.end(), some.begin(), some.end());
  }
  std::vector<std::int64_t> starts{0};  // of the pieces, in bits, and then the end
  for (const Piece& piece : pieces_)
    starts.push_back(starts.back() + piece.counts.bits_under(scan.tables));

  std::vector<Bytes> packed(pieces_.size());
  parallel_for(static_cast<int>(pieces_.size()), threads, [&](int i, int /*slot*/) {
    packed[i] = pack(pieces_[i], codes, static_cast<int>(starts[i] % 8), starts[i + 1] - starts[i]);
  });

  Buffer stuffed(2 * ceil_div(starts.back(), 8));
  std::uint8_t* to = stuffed.as<std::uint8_t>();
  for (std::size_t i = 0; i < packed.size(); ++i) {
    // A last byte that is not full is shared with the next piece, or else padded with ones.
    if (const int used = static_cast<int>(starts[i + 1] % 8); used != 0 && i + 1 < packed.size()) {
      packed[i + 1].front() |= packed[i].back();
      packed[i].pop_back();
    } else if (used != 0) {
      packed[i].back() |= 0xff >> used;
    }
    to = copy_with_stuffing(packed[i], to);
  }
  const std::size_t size = to - stuffed.as<std::uint8_t>();
  scan.adopt(std::move(stuffed), size);
  return scan;
}

}  // namespace pixwind::codecs
