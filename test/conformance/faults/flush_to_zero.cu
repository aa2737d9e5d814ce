// --ftz=true flushes the subnormal results of float arithmetic, and leaves double alone.
// flags: --ftz=true
#include <cstdio>

__global__ void inFloat(float small, int* out) { *out = __float_as_int(small * 0.25f) != 0; }
__global__ void inDouble(double tiny, int* out) { *out = __double_as_longlong(tiny * 0.25) != 0; }

int main() {
  int* out;
  cudaMallocManaged(&out, 2 * sizeof(int));
  inFloat<<<1, 1>>>(2e-38f, out);
  inDouble<<<1, 1>>>(3e-308, out + 1);
  cudaDeviceSynchronize();
  printf("float keeps it: %d, double keeps it: %d\n", out[0], out[1]);
}
