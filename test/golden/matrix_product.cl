#define kTile 16

// c (rows x columns) = a (rows x depth) * b (depth x columns), all in row-major order.
kernel void matrixProduct(global const float *a,
                          global const float *b,
                          global float *c,
                          int rows,
                          int columns,
                          int depth) {
    local float tileA[kTile][kTile] __attribute__((aligned(16)));
    local float tileB[kTile][kTile] __attribute__((aligned(16)));

    int x = get_local_id(0);
    int y = get_local_id(1);
    int row = get_group_id(1) * kTile + y;
    int column = get_group_id(0) * kTile + x;

    float sum = 0.0f;
    for (int start = 0; start < depth; start += kTile) {
        // Each thread loads one element of each tile, or zero past the matrix's edge.
        tileA[y][x] = row < rows && start + x < depth ? a[row * depth + start + x] : 0.0f;
        tileB[y][x] = start + y < depth && column < columns ? b[(start + y) * columns + column] : 0.0f;
        cu_syncthreads();

        for (int k = 0; k < kTile; ++k) {
            sum += tileA[y][k] * tileB[k][x];
        }
        cu_syncthreads();
    }
    if (row < rows && column < columns) {
        c[row * columns + column] = sum;
    }
}
