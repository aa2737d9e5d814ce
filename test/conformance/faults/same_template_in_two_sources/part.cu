template <class T>
__global__ void kernel(T* out) { *out = VALUE; }

int RUN() {
  int *out, host = -1;
  cudaMalloc(&out, sizeof host);
  kernel<<<1, 1>>>(out);
  cudaMemcpy(&host, out, sizeof host, cudaMemcpyDeviceToHost);
  return host;
}
