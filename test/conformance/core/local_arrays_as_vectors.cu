// Local arrays and structs that are read and written as vectors, with no alignment of their own, across barriers.
#include <cstdio>
#include <initializer_list>

struct Quad { float a, b, c, d; };

__device__ void scale(void *values, float by) {
    float4 &v = *static_cast<float4 *>(values);
    v.x *= by, v.y *= by, v.z *= by, v.w *= by;
}

template <bool kSpins>
__global__ void recur(float *out, int steps) {
    __shared__ float weights[64];
    char tag = threadIdx.x;
    float state[64], odd[6];
    Quad quad = {1, 2, 3, (float)threadIdx.x};
    for (int i = 0; i < 64; ++i) state[i] = (i + threadIdx.x) % 7;
    for (int i = 0; i < 6; ++i) odd[i] = i + threadIdx.x;
    for (int t = threadIdx.x; t < steps * 64 + threadIdx.x; t += 64) {
        __syncthreads();
        weights[threadIdx.x] = t % 3;
        __syncthreads();
        for (int j = 0; j < 64; j += 4) {
            const float4 &w = (float4 &)weights[j];
            float4 &s = (float4 &)state[j];
            s.x = s.x * w.x + 1, s.y = s.y * w.y + 2, s.z = s.z * w.z + 3, s.w = s.w * w.w + 4;
        }
        scale(odd, 2);
        scale(&quad.a, 3);
        if (kSpins) while (atomicAdd(out + 64, 0) != 0) {}
    }
    float sum = tag + quad.a + quad.d;
    for (int i = 0; i < 64; ++i) sum += state[i];
    for (int i = 0; i < 6; ++i) sum += odd[i];
    out[threadIdx.x] = sum;
}

int main() {
    float *out;
    cudaMallocManaged(&out, 65 * sizeof(float));
    for (auto kernel : {recur<false>, recur<true>}) {
        cudaMemset(out, 0, 65 * sizeof(float));
        kernel<<<1, 64>>>(out, 3);
        cudaDeviceSynchronize();
        printf("%.0f %.0f %.0f %.0f\n", out[0], out[1], out[30], out[63]);
    }
}
