// Sums over a work-group of kGroupItems, four at a time. All its work-items must make each call.

#define WHOLE_GROUP __attribute__((reqd_work_group_size(kGroupItems, 1, 1))) kernel

// Ends a kernel that whole groups may leave early, and whose work-items part ways at its end.
// Without it PoCL 3 takes every way to the exit for one of a whole group, and sends all after the
// first item.
#define LEAVE_TOGETHER barrier(CLK_LOCAL_MEM_FENCE)

// The local memory that these functions work in.
#define GROUP_SCRATCH(name) local uint4 name[kGroupItems + kGroupItems / 16]

// The sum of the values of the work-items before this one. `total` gets that of all.
uint4 group_prefix(uint4 value, local uint4* scratch, uint4* total) {
  const uint item = get_local_id(0);
  local uint4* sixteens = scratch + kGroupItems;
  scratch[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < kGroupItems / 16) {
    uint4 sum = 0;
    for (uint i = 16 * item; i < 16 * item + 16; ++i) {
      const uint4 next = scratch[i];
      scratch[i] = sum;
      sum += next;
    }
    sixteens[item] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  uint4 before = scratch[item];
  *total = 0;
  for (uint i = 0; i < kGroupItems / 16; ++i) {
    if (i < item / 16) before += sixteens[i];
    *total += sixteens[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return before;
}

uint4 group_sum(uint4 value, local uint4* scratch) {
  uint4 total;
  group_prefix(value, scratch, &total);
  return total;
}

// The sum of what an earlier launch left for each of `count` work-groups. Every group adds up those
// before it for itself, which costs less than one more launch would.
uint4 sum_of_groups(global const uint4* totals, uint count, local uint4* scratch) {
  uint4 sum = 0;
  for (uint i = get_local_id(0); i < count; i += kGroupItems) sum += totals[i];
  return group_sum(sum, scratch);
}
