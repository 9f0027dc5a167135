// What the host tells the JPEG kernels about each picture of a launch. The host includes this file
// too, so it holds only what C++ and OpenCL C have in common.
//
// The pictures of a launch share each buffer, and a field that ends in `_at` says where one's part
// starts, in that buffer's elements. The second dimension of a launch picks the picture.

enum {
  // The work-items of a group, in every kernel but the two transforms, which need more registers.
  kGroupItems = 256,
  kTransformItems = 128,

  // Byte stuffing is removed and added in chunks, with a work-group for each.
  kChunkBytes = 16 * kGroupItems,

  // Huffman data is decoded in pieces, with a work-item for each. On an H100, 256 and 1,024 bits
  // both make one photograph a tenth of a millisecond slower.
  kPieceBits = 512,

  // A Huffman code of up to this many bits takes one look-up; longer ones take a second.
  kLookupBits = 10,

  // The tables of a picture that is decoded: DC and then AC, for each of three components.
  kDecodeTables = 6,

  // The symbols of a picture that is encoded: 256 of DC and then 256 of AC, for luma and for
  // chroma.
  kEncodeSymbols = 1024
};

// An entry of a look-up table has these fields. One of 0 in the first look-up means a longer code.
enum {
  kLengthMask = 31,  // the bits of the code and of the value after it
  kSizeShift = 5,    // the bits of the value, from 0 to 15
  kStepShift = 9,    // how far the symbol moves along the zigzag, or one of the next two
  kStepToEnd = 64,
  kStepOfNoCode = 127
};

// A picture has a flag for each stage of decoding, which is set if the host must decode it instead.
// A stage passes over a picture that an earlier one has flagged.
enum { kBadMarkers, kUnsettled, kBadCodes, kBadRange, kFlaws };

// The samples of one component, padded to whole MCUs.
struct PlaneRecord {
  uint samples_at, pitch;
  uint width, height;  // without the padding
  uint block_side;
  uint across, down;  // its blocks in an MCU
  uint first_block;   // the number of the first of those in the MCU
  uint doubles_across, doubles_down, interpolates;
  ushort quantiser[64];  // in zigzag order
};

struct DecodeRecord {
  uint width, height, components;
  uint pixels_at, pitch;

  // The scan starts at a multiple of 16 bytes, with zeros before and after it. Without its
  // stuffing, it starts at the same byte of another buffer.
  uint scan_at, scan_bytes;
  uint chunks_at;
  uint piece_groups_at;

  uint intervals_at, intervals, interval_mcus;
  uint blocks_at, blocks;
  uint mcu_columns, mcu_rows, mcu_blocks;
  uint block_components;  // two bits for each block of an MCU, the first in the lowest

  uint lookup_at;                   // the first look-ups of all tables, one after the other
  uint long_lookup[kDecodeTables];  // add a long code's 16 bits to this to find its entry

  // An MCU that repeats the colour of the one before takes `flat_bits`, or else that is 0. The two
  // words are the start of a run of them.
  uint flat_bits, flat_run[2];

  struct PlaneRecord planes[3];
};

struct EncodeRecord {
  uint width, height, components;
  uint pixels_at, pitch;
  uint across, down;  // the luma's blocks in an MCU
  uint mcu_columns, mcu_blocks;
  uint blocks_at, blocks;  // the first is a multiple of kGroupItems
  uint is_fast_dct;
  uint planes_at[3], luma_pitch, chroma_pitch;

  // For luma and chroma, row by row: half of each divisor, and 2^31 over it, rounded up.
  uint half_divisors[2][64], reciprocals[2][64];
};

// What the host adds once it has counted a picture's symbols.
struct PackRecord {
  uint chunks_at;              // of its bits, before they are stuffed
  uint bytes;                  // that they fill; 0 if the picture is left to the host
  uint codes[kEncodeSymbols];  // a code's bits, above the five of its length
};
