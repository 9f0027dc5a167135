// Removes the stuffed zeros and the markers from a scan. A work-item takes 16 bytes.
//
// `count_chunks` finds what each chunk keeps. `unstuff` then writes those bytes as big-endian
// words, and the position in bits at which each restart interval ends.

// Masks of a work-item's bytes, with the first in the lowest bit.
typedef struct {
  uint data;      // they belong to the Huffman data
  uint restarts;  // the second byte of a restart marker
  uint end;       // the second byte of the first other marker, which ends the scan
  uint flawed;    // a stuffed zero after a fill byte, which libjpeg takes in two ways
} ByteKinds;

// Only the bytes up to the chunk's first end count.
ByteKinds classify(global const uchar* scan, uint at, uint scan_bytes, local uint* first_end) {
  ByteKinds kinds = {0, 0, 0, 0};
  if (get_local_id(0) == 0) *first_end = UINT_MAX - 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (at < scan_bytes) {
    uchar bytes[18];
    bytes[0] = (scan + at)[-1];
    vstore16(as_uchar16(*(global const uint4*)(scan + at)), 0, bytes + 1);
    bytes[17] = scan[at + 16];
    UNROLL for (int i = 0; i < 16; ++i) {
      const bool follows_ff = bytes[i] == 0xff;
      const uchar byte = bytes[i + 1];
      const bool is_data = byte == 0xff ? bytes[i + 2] == 0 : !follows_ff;
      const bool is_restart = follows_ff && (byte & 0xf8) == 0xd0;
      kinds.data |= (uint)is_data << i;
      kinds.restarts |= (uint)is_restart << i;
      kinds.end |= (uint)(follows_ff && byte != 0 && byte != 0xff && !is_restart) << i;
      kinds.flawed |= (uint)(follows_ff && is_data) << i;
    }
    kinds.end &= -kinds.end;
    if (kinds.end != 0) atomic_min(first_end, at + 31 - clz(kinds.end));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint counted = (1u << min(sub_sat(*first_end + 1, at), 16u)) - 1;
  kinds.data &= counted, kinds.restarts &= counted, kinds.end &= counted, kinds.flawed &= counted;
  return kinds;
}

uint4 counts_of(ByteKinds kinds) {
  return popcount((uint4)(kinds.data, kinds.restarts, kinds.end, 0));
}

WHOLE_GROUP void count_chunks(global const struct DecodeRecord* restrict records,
                              global const uchar* restrict scans, global uint4* restrict chunks) {
  GROUP_SCRATCH(scratch);
  local uint first_end;
  global const struct DecodeRecord* record = records + get_group_id(1);
  if (get_group_id(0) * kChunkBytes >= record->scan_bytes) return;

  const ByteKinds kinds =
      classify(scans + record->scan_at, 16 * get_global_id(0), record->scan_bytes, &first_end);
  const uint4 total = group_sum(counts_of(kinds), scratch);
  if (get_local_id(0) == 0) chunks[record->chunks_at + get_group_id(0)] = total;
}

WHOLE_GROUP void unstuff(global const struct DecodeRecord* restrict records,
                         global const uchar* restrict scans, global const uint4* restrict chunks,
                         global uchar* restrict streams, global uint* restrict interval_ends,
                         global uint* restrict flaws) {
  GROUP_SCRATCH(scratch);
  local uint first_end;
  global const struct DecodeRecord* record = records + get_group_id(1);
  if (get_group_id(0) * kChunkBytes >= record->scan_bytes) return;

  global const uchar* scan = scans + record->scan_at;
  const uint at = 16 * get_global_id(0);
  const ByteKinds kinds = classify(scan, at, record->scan_bytes, &first_end);
  const uint4 earlier = sum_of_groups(chunks + record->chunks_at, get_group_id(0), scratch);
  uint4 own;
  const uint4 before = earlier + group_prefix(counts_of(kinds), scratch, &own);
  if (earlier.z > 0) return;  // the scan has ended, and this is the file's trailer

  const bool is_last_chunk = (get_group_id(0) + 1) * kChunkBytes >= record->scan_bytes;
  bool is_flawed = kinds.flawed != 0 || (is_last_chunk && own.z == 0);
  uint kept = before.x;
  uint interval = before.y;
  for (uint i = 0; i < 16; ++i) {
    if (kinds.data >> i & 1) streams[record->scan_at + (kept++ ^ 3)] = scan[at + i];
    if (((kinds.restarts | kinds.end) >> i & 1) == 0) continue;
    const uint expected = interval + 1 == record->intervals ? 0xd9 : 0xd0 + interval % 8;
    is_flawed |= interval >= record->intervals || scan[at + i] != expected;
    if (interval < record->intervals) interval_ends[record->intervals_at + interval] = 8 * kept;
    ++interval;
  }
  if (is_flawed) atomic_or(flaws + kFlaws * get_group_id(1) + kBadMarkers, 1);
  LEAVE_TOGETHER;
}
