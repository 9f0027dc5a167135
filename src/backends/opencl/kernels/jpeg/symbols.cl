// Reading Huffman symbols from a scan that has lost its stuffing.

// A position in a stream of big-endian words, of which two more than are used may be read.
typedef struct {
  global const uint* words;
  uint bit;
  uint current, next, after_next;  // the last is fetched early, to hide the wait for it
} BitReader;

BitReader reader_at(global const uint* words, uint bit) {
  const BitReader reader = {words, bit, words[bit / 32], words[bit / 32 + 1], words[bit / 32 + 2]};
  return reader;
}

// The next 32 bits, with the first in the highest.
uint peek(const BitReader* reader) {
  return upsample(reader->current, reader->next) << reader->bit % 32 >> 32;
}

// `bits` is less than 32.
void skip(BitReader* reader, uint bits) {
  const bool leaves_word = reader->bit % 32 + bits >= 32;
  reader->bit += bits;
  if (leaves_word) {
    reader->current = reader->next;
    reader->next = reader->after_next;
    reader->after_next = reader->words[reader->bit / 32 + 2];
  }
}

// The value behind the code at the top of `bits`. A negative one is stored as its ones' complement.
int value_of(uint entry, uint bits) {
  const uint mask = (1u << (entry >> kSizeShift & 15)) - 1;
  const uint stored = bits >> (32 - (entry & kLengthMask)) & mask;
  return 2 * stored > mask ? stored : stored - mask;
}

// Whether a stage before this one has left the launch's picture to the host.
bool is_flagged_before(global const uint* flaws, uint picture, uint stage) {
  uint any_set = 0;
  for (uint earlier = 0; earlier < stage; ++earlier) any_set |= flaws[kFlaws * picture + earlier];
  return any_set != 0;
}
