kernel void vectorAdd(global const float *a, global const float *b, global float *sum, int n) {
    int i = get_group_id(0) * get_local_size(0) + get_local_id(0);
    if (i < n) {
        sum[i] = a[i] + b[i];
    }
}
