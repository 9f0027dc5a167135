// Huffman coding, with a work-item for each block that fdct.cl has made.
//
// `count_symbols` gives the host what it fits the tables to. `measure_blocks` then finds how many
// bits each block takes, and `pack_blocks` writes them, as big-endian words, into a buffer of
// zeros.

enum { COUNT_SYMBOLS, MEASURE, PACK };

typedef struct {
  local uint* table;  // a count or a code for each symbol
  uint bits;          // that the block has taken, or with PACK, that wait in `pending`
  ulong pending;
  global uint* word;  // that those go to
} Coder;

// Blocks share words with their neighbours, so bits are added to a word and not stored.
void put_bits(Coder* coder, uint bits, uint length) {
  coder->pending = coder->pending << length | bits;
  coder->bits += length;
  if (coder->bits < 32) return;
  coder->bits -= 32;
  atomic_or(coder->word++, (uint)(coder->pending >> coder->bits));
}

// `symbol` lacks the size of the value, which is added here.
__attribute__((always_inline)) void put_symbol(Coder* coder, int task, uint symbol, int value) {
  const uint size = 32 - clz(abs(value));
  local uint* entry = coder->table + symbol + size;
  if (task == COUNT_SYMBOLS) {
    atomic_inc(entry);
  } else if (task == MEASURE) {
    coder->bits += (*entry & 31) + size;
  } else {
    const uint stored = (value < 0 ? value - 1 : value) & ((1u << size) - 1);
    put_bits(coder, *entry >> 5 << size | stored, (*entry & 31) + size);
  }
}

#define BLOCK_PARAMETERS                                                                         \
  global const struct EncodeRecord* restrict records, global const short* restrict coefficients, \
      global const ulong* restrict masks

// Its pointers are not `restrict`, since Oclgrind cannot run what inlining makes of that.
__attribute__((always_inline)) void code_block(global const struct EncodeRecord* records,
                                               global const short* coefficients,
                                               global const ulong* masks, Coder* coder, int task) {
  global const struct EncodeRecord* record = records + get_group_id(1);
  const uint block = get_global_id(0);
  if (block >= record->blocks) return;
  coefficients += 64 * (size_t)(record->blocks_at + block);

  const uint luma_blocks = record->across * record->down;
  const uint inside = block % record->mcu_blocks;
  const bool is_chroma = inside >= luma_blocks;
  const int back = is_chroma    ? record->mcu_blocks
                   : inside > 0 ? 1
                                : record->mcu_blocks - luma_blocks + 1;
  const uint dc_table = is_chroma ? kEncodeSymbols / 2 : 0;
  put_symbol(coder, task, dc_table,
             coefficients[0] - (block >= back ? coefficients[-64 * back] : 0));

  const uint ac_table = dc_table + 256;
  uint last = 0;
  for (ulong left = masks[record->blocks_at + block] & ~1ul; left != 0; left &= left - 1) {
    const uint position = 63 - clz(left & -left);
    uint zeros = position - last - 1;
    for (; zeros >= 16; zeros -= 16) put_symbol(coder, task, ac_table + 0xf0, 0);
    put_symbol(coder, task, ac_table + 16 * zeros, coefficients[position]);
    last = position;
  }
  if (last < 63) put_symbol(coder, task, ac_table, 0);
}

bool group_has_blocks(global const struct EncodeRecord* records) {
  return get_group_id(0) * kGroupItems < records[get_group_id(1)].blocks;
}

void load_codes(global const struct PackRecord* pack, local uint* table) {
  for (uint i = get_local_id(0); i < kEncodeSymbols; i += kGroupItems) table[i] = pack->codes[i];
  barrier(CLK_LOCAL_MEM_FENCE);
}

WHOLE_GROUP void count_symbols(BLOCK_PARAMETERS, global uint* restrict counts) {
  local uint table[kEncodeSymbols];
  if (!group_has_blocks(records)) return;
  for (uint i = get_local_id(0); i < kEncodeSymbols; i += kGroupItems) table[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  Coder coder = {table, 0, 0, 0};
  code_block(records, coefficients, masks, &coder, COUNT_SYMBOLS);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_local_id(0); i < kEncodeSymbols; i += kGroupItems) {
    if (table[i] != 0) atomic_add(counts + kEncodeSymbols * get_group_id(1) + i, table[i]);
  }
}

// `block_starts` gets the bits of the blocks before each one in its group.
WHOLE_GROUP void measure_blocks(BLOCK_PARAMETERS, global const struct PackRecord* restrict packs,
                                global uint* restrict block_starts,
                                global uint4* restrict group_bits) {
  GROUP_SCRATCH(scratch);
  local uint table[kEncodeSymbols];
  if (!group_has_blocks(records)) return;
  load_codes(packs + get_group_id(1), table);
  Coder coder = {table, 0, 0, 0};
  code_block(records, coefficients, masks, &coder, MEASURE);

  const uint block = records[get_group_id(1)].blocks_at + get_global_id(0);
  uint4 total;
  block_starts[block] = group_prefix((uint4)coder.bits, scratch, &total).x;
  if (get_local_id(0) == 0) group_bits[block / kGroupItems] = total;
}

WHOLE_GROUP void pack_blocks(BLOCK_PARAMETERS, global const struct PackRecord* restrict packs,
                             global const uint* restrict block_starts,
                             global const uint4* restrict group_bits,
                             global uint* restrict streams) {
  GROUP_SCRATCH(scratch);
  local uint table[kEncodeSymbols];
  global const struct EncodeRecord* record = records + get_group_id(1);
  global const struct PackRecord* pack = packs + get_group_id(1);
  if (!group_has_blocks(records) || pack->bytes == 0) return;
  load_codes(pack, table);

  const uint start =
      sum_of_groups(group_bits + record->blocks_at / kGroupItems, get_group_id(0), scratch).x +
      block_starts[record->blocks_at + get_global_id(0)];
  Coder coder = {table, start % 32, 0, streams + pack->chunks_at * (kChunkBytes / 4) + start / 32};
  code_block(records, coefficients, masks, &coder, PACK);
  if (get_global_id(0) == record->blocks - 1) {
    const uint padding = -coder.bits % 8;
    put_bits(&coder, (1u << padding) - 1, padding);
  }
  if (get_global_id(0) < record->blocks && coder.bits > 0)
    atomic_or(coder.word, (uint)(coder.pending << (32 - coder.bits)));
  LEAVE_TOGETHER;
}
