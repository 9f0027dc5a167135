// The arithmetic that identical pixels rest on, for check_arithmetic() to compare with the host's.

kernel void run(global float* restrict results, global const float* restrict operands) {
  const int i = get_global_id(0);
  const float3 v = vload3(i, operands);
  results[5 * i] = fma(v.x, v.y, -v.z);
  results[5 * i + 1] = v.x * v.y - v.z;
  results[5 * i + 2] = v.x / v.y;
  results[5 * i + 3] = sqrt(v.z);
  results[5 * i + 4] = TO_U8(convert_uchar, v.x - 20.0f);
}
