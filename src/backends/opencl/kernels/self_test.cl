// What identical pixels rest on, for self_test.cpp to compare with the host's results. A work-item
// takes one trial of three operands, and writes CHECKS words. The groups' counter follows them all.

__attribute__((reqd_work_group_size(ITEMS, 1, 1))) kernel void run(
    global uint* restrict results, global const float* restrict operands) {
  const uint trial = get_global_id(0);
  const uint item = get_local_id(0);
  const float3 v = vload3(trial, operands);
  global uint* own = results + CHECKS * trial;
  own[0] = as_uint(fma(v.x, v.y, -v.z));
  own[1] = as_uint(v.x * v.y - v.z);
  own[2] = as_uint(DIVIDE(v.x, v.y));
  own[3] = as_uint(SQRT(v.z));
  own[4] = as_uint((float)TO_U8(convert_uchar, v.x - 20.0f));

  // This is about as much local memory for each item as the filters take.
  local uint4 tile[TILE_ROWS][ITEMS];
  local uint group_total;
  if (item == 0) group_total = 0;
  for (uint row = 0; row < TILE_ROWS; ++row) tile[row][item] = trial * (uint4)(1, 2, 3, 4) + row;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint4 opposite = 0;
  for (uint row = 0; row < TILE_ROWS; ++row) opposite += tile[row][ITEMS - 1 - item];
  own[5] = opposite.s0 + opposite.s1 + opposite.s2 + opposite.s3;
  atomic_add(&group_total, trial);
  barrier(CLK_LOCAL_MEM_FENCE);

  own[6] = group_total;
  atomic_inc(results + CHECKS * get_global_size(0));
}
