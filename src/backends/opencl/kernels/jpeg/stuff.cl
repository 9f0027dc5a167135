// Puts a zero after each 0xff of the packed bits. A work-item takes 16 bytes.
//
// The scans of all pictures end up one after the other, so that one transfer brings them back.
// `count_stuffed` finds the length of each chunk, and `stuff` writes it and where each scan ends.

// Declares `bytes` and their `count`, and leaves if the work-group has none.
#define TAKE_BYTES                                                                \
  GROUP_SCRATCH(scratch);                                                         \
  global const struct PackRecord* pack = packs + get_group_id(1);                 \
  if (get_group_id(0) * kChunkBytes >= pack->bytes) return;                       \
  const uint chunk = pack->chunks_at + get_group_id(0);                           \
  const uint count = min(sub_sat(pack->bytes, 16 * (uint)get_global_id(0)), 16u); \
  const uchar16 bytes = as_uchar16(streams[chunk * kGroupItems + get_local_id(0)]).s32107654ba98fedc

// The bytes past the end of a scan are zeros.
uint4 stuffed_length(uchar16 bytes, uint count) {
  const uint4 marks = popcount(as_uint4(bytes == (uchar16)0xff));
  return (uint4)(count + (marks.x + marks.y + marks.z + marks.w) / 8);
}

WHOLE_GROUP void count_stuffed(global const struct PackRecord* restrict packs,
                               global const uint4* restrict streams,
                               global uint4* restrict lengths) {
  TAKE_BYTES;
  const uint4 total = group_sum(stuffed_length(bytes, count), scratch);
  if (get_local_id(0) == 0) lengths[chunk] = total;
}

WHOLE_GROUP void stuff(global const struct PackRecord* restrict packs,
                       global const uint4* restrict streams, global const uint4* restrict lengths,
                       global uchar* restrict scans, global uint* restrict scan_ends) {
  TAKE_BYTES;
  uint4 total;
  uint at = sum_of_groups(lengths, chunk, scratch).x;
  at += group_prefix(stuffed_length(bytes, count), scratch, &total).x;

  uchar each[16];
  vstore16(bytes, 0, each);
  UNROLL for (uint i = 0; i < 16; ++i) {
    if (i < count) scans[at++] = each[i];
    if (each[i] == 0xff) scans[at++] = 0;
  }
  if (count > 0 && 16 * get_global_id(0) + count == pack->bytes) scan_ends[get_group_id(1)] = at;
  LEAVE_TOGETHER;
}
