// Finds where each block of a scan starts, and its DC, with a work-item for each piece of the scan.
//
// Only the first piece knows the state in which it starts. The others guess, and a decoder that
// starts wrongly nearly always falls into step within a few MCUs (Weissenberger and Schmidt, arXiv
// 2111.09219). So in `settle` each piece starts again from its neighbour's last state, until no
// state changes. `count_blocks` checks that this was reached, and sums what each piece holds.
// `locate_blocks` then knows each block's number.
//
// No input takes long: a walk ends with its piece, and a launch of `settle` takes at most a round
// for each work-item of the group. A scan that has not settled after the host's few launches is
// flagged, and the host decodes it.

// A state is a number: the bits by which it lies past the start of a piece, the block's number in
// its MCU, and the position on the zigzag, which is 0 before the DC.
#define STATE(bits_past, block, position) ((bits_past) << 10 | (block) << 6 | (position))

typedef struct {
  global const struct DecodeRecord* record;
  global const uint* words;
  global const uint* interval_ends;
  global const ushort* tables;
  local const ushort* lookup;
  uint start;      // of the work-item's piece
  uint scan_bits;  // the piece that holds this position is the last
} Scan;

#define SCAN_PARAMETERS                                                                     \
  global const struct DecodeRecord *restrict records, global const ushort *restrict tables, \
      global const uint *restrict streams, global const uint *restrict interval_ends,       \
      global uint *restrict flaws

// Starts a kernel: declares `scan` and `piece`, and leaves if the work-group has nothing to do.
#define OPEN_SCAN(stage)                                                                        \
  local uint4 lookup[(kDecodeTables << kLookupBits) / 8];                                       \
  if (is_flagged_before(flaws, get_group_id(1), stage)) return;                                 \
  const Scan scan = scan_of(records + get_group_id(1), tables, streams, interval_ends, lookup); \
  if (get_group_id(0) * kGroupItems * kPieceBits > scan.scan_bits) return;                      \
  load_lookup(&scan, lookup);                                                                   \
  const uint group = scan.record->piece_groups_at + get_group_id(0);                            \
  const uint piece = group * kGroupItems + get_local_id(0);                                     \
  const bool has_piece = scan.start <= scan.scan_bits

Scan scan_of(global const struct DecodeRecord* record, global const ushort* tables,
             global const uint* streams, global const uint* interval_ends, local uint4* lookup) {
  const Scan scan = {record,
                     streams + record->scan_at / 4,
                     interval_ends + record->intervals_at,
                     tables,
                     (local const ushort*)lookup,
                     get_global_id(0) * kPieceBits,
                     interval_ends[record->intervals_at + record->intervals - 1]};
  return scan;
}

void load_lookup(const Scan* scan, local uint4* lookup) {
  global const uint4* from = (global const uint4*)(scan->tables + scan->record->lookup_at);
  const uint count = (2 * scan->record->components << kLookupBits) / 8;
  for (uint i = get_local_id(0); i < count; i += kGroupItems) lookup[i] = from[i];
  barrier(CLK_LOCAL_MEM_FENCE);
}

// The first interval that ends at or after a bit of the scan.
uint interval_at(const Scan* scan, uint bit) {
  uint low = 0;
  for (uint high = scan->record->intervals - 1; low < high;) {
    const uint middle = (low + high) / 2;
    if (scan->interval_ends[middle] < bit) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// What a walk does beside following the codes.
enum { ONLY_FOLLOW, COUNT, LOCATE };

typedef struct {
  uint4 sums;  // of each component's DC differences, and in `w` of the blocks
  global uint2* blocks;
  bool is_flawed;
} Findings;

// Decodes the symbols that start in the piece, and returns the state that the next piece starts in.
// With LOCATE, each block gets the position after its DC, and the sum of its component's DC
// differences from the start of the scan. Only then does a wrong state count as a flaw.
__attribute__((always_inline)) uint walk(const Scan* scan, uint state, int task, Findings* found) {
  global const struct DecodeRecord* record = scan->record;
  const uint components = record->block_components;
  const uint mcu_blocks = record->mcu_blocks;
  const uint end = scan->start + kPieceBits;
  uint block = state >> 6 & 15;
  uint position = state & 63;
  BitReader reader = reader_at(scan->words, scan->start + (state >> 10));
  uint interval = interval_at(scan, reader.bit);
  uint interval_end = scan->interval_ends[interval];

  while (reader.bit < end) {
    const uint bits = peek(&reader);
    const uint component = components >> 2 * block & 3;
    const uint table = 2 * component + (position != 0);
    // As one index, this would compile to a funnel shift, which the Oclgrind simulator lacks.
    uint entry = (scan->lookup + (table << kLookupBits))[bits >> (32 - kLookupBits)];
    if (entry == 0) entry = scan->tables[record->long_lookup[table] + (bits >> 16)];
    const uint step = entry >> kStepShift;

    if (task == LOCATE && position == 0 && found->sums.w >= record->blocks) {
      found->is_flawed |= interval + 1 < record->intervals || interval_end >= reader.bit + 8;
      return 0;
    }
    // What would reach past the end of an interval is the padding of its last byte.
    if (reader.bit + (entry & kLengthMask) > interval_end) {
      const bool is_last = ++interval == record->intervals;
      const bool stops = is_last || scan->interval_ends[interval] <= interval_end;
      if (task == LOCATE) {
        found->is_flawed |= stops || position != 0 || interval_end >= reader.bit + 8 ||
                            found->sums.w != interval * record->interval_mcus * mcu_blocks;
      }
      if (stops) return STATE(sub_sat(interval_end, end), 0, 0);
      skip(&reader, interval_end - reader.bit);
      interval_end = scan->interval_ends[interval];
      block = position = 0;
      continue;
    }

    if (task != ONLY_FOLLOW && position == 0) {
      const uint difference = value_of(entry, bits);
      found->sums += (uint4)(component == 0 ? difference : 0, component == 1 ? difference : 0,
                             component == 2 ? difference : 0, 1);
      if (task == LOCATE) {
        const uint4 sums = found->sums;
        found->blocks[sums.w - 1] =
            (uint2)(reader.bit + (entry & kLengthMask), component == 0   ? sums.x
                                                        : component == 1 ? sums.y
                                                                         : sums.z);
      }
    }
    skip(&reader, entry & kLengthMask);
    position += step;
    if (task == LOCATE) found->is_flawed |= position > 64 && step != kStepToEnd;
    if (position >= 64) {
      position = 0;
      block = block + 1 == mcu_blocks ? 0 : block + 1;
    }
  }
  return STATE(reader.bit - end, block, position);
}

// In a flat area every MCU is the same few bits, and a wrong start never falls into step. So a
// piece looks for that pattern, and returns how far in an MCU starts, or else -1. Where several
// starts fit, all pieces take the same phase, and at least agree with each other.
int find_flat_mcu(const Scan* scan) {
  global const struct DecodeRecord* record = scan->record;
  const uint period = record->flat_bits;
  if (period == 0 || scan->start + 128 > scan->scan_bits) return -1;
  global const uint* words = scan->words + scan->start / 32;
  const ulong first = upsample(words[0], words[1]);
  const ulong second = upsample(words[2], words[3]);
  const ulong run = upsample(record->flat_run[0], record->flat_run[1]);
  uint offset = period - 1 - (scan->start + period - 1) % period;
  for (uint i = 0; i < period; ++i) {
    if ((first << offset | second >> 1 >> (63 - offset)) == run) return offset;
    offset = offset + 1 == period ? 0 : offset + 1;
  }
  return -1;
}

// `states` has each piece's first and last state. A group learns the last state of the group before
// it as the launch before left that, so the two lists of those swap places at each launch.
WHOLE_GROUP void settle(SCAN_PARAMETERS, global uint2* restrict states,
                        global const uint* restrict last_states_before,
                        global uint* restrict last_states, uint is_first_launch) {
  local uint handed_on[kGroupItems + 1];
  local uint last_stale_round;
  OPEN_SCAN(kUnsettled);
  const uint item = get_local_id(0);

  uint2 own = 0;
  bool is_stale = false;
  bool keeps_guess = !has_piece || scan.start == 0;
  if (!is_first_launch) {
    own = states[piece];
  } else if (has_piece) {
    // A start in a flat area is surer than the neighbour's guess, which would else run through it.
    const int flat = scan.start == 0 ? -1 : find_flat_mcu(&scan);
    own.x = STATE(max(flat, 0), 0, 0);
    keeps_guess |= flat >= 0;
    is_stale = true;
  }
  if (item == 0) {
    handed_on[0] = is_first_launch || keeps_guess ? own.x : last_states_before[group - 1];
    last_stale_round = 0;
  }

  for (uint round = 1;; ++round) {
    if (is_stale) own.y = walk(&scan, own.x, ONLY_FOLLOW, 0);
    handed_on[item + 1] = own.y;
    barrier(CLK_LOCAL_MEM_FENCE);
    is_stale = !keeps_guess && handed_on[item] != own.x;
    if (is_stale) {
      own.x = handed_on[item];
      last_stale_round = round;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (last_stale_round != round) break;
  }
  states[piece] = own;
  if (item == kGroupItems - 1) last_states[group] = own.y;
}

// `piece_sums` gets the sums of the pieces before each one in its group.
WHOLE_GROUP void count_blocks(SCAN_PARAMETERS, global const uint2* restrict states,
                              global uint4* restrict piece_sums,
                              global uint4* restrict group_sums) {
  GROUP_SCRATCH(scratch);
  OPEN_SCAN(kUnsettled);
  Findings found = {(uint4)0, 0, false};
  if (has_piece) {
    walk(&scan, states[piece].x, COUNT, &found);
    if (scan.start > 0 && states[piece].x != states[piece - 1].y) {
      atomic_or(flaws + kFlaws * get_group_id(1) + kUnsettled, 1);
    }
  }
  uint4 total;
  piece_sums[piece] = group_prefix(found.sums, scratch, &total);
  if (get_local_id(0) == 0) group_sums[group] = total;
}

WHOLE_GROUP void locate_blocks(SCAN_PARAMETERS, global const uint2* restrict states,
                               global const uint4* restrict piece_sums,
                               global const uint4* restrict group_sums,
                               global uint2* restrict blocks) {
  GROUP_SCRATCH(scratch);
  OPEN_SCAN(kBadCodes);
  const uint4 earlier =
      sum_of_groups(group_sums + scan.record->piece_groups_at, get_group_id(0), scratch);
  Findings found = {earlier + piece_sums[piece], blocks + scan.record->blocks_at, false};
  if (has_piece) walk(&scan, states[piece].x, LOCATE, &found);
  if (found.is_flawed) atomic_or(flaws + kFlaws * get_group_id(1) + kBadCodes, 1);
  LEAVE_TOGETHER;
}
