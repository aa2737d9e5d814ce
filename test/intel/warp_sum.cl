__attribute__((intel_reqd_sub_group_size(32))) kernel void warpSum(global const float* values, global float* sums) {
  const uint i = get_global_id(0);
  float sum = values[i];
  for (uint distance = 16; distance > 0; distance /= 2) sum += intel_sub_group_shuffle_down(sum, sum, distance);
  if (get_sub_group_local_id() == 0) sums[i / 32] = sum;
}
