#include <cuda.h>

#include <cstdio>

#include "image.h"
int main() {
  CUdevice dev;
  CUcontext c;
  CUmodule m;
  CUfunction f;
  CUdeviceptr d;
  int h[2] = {};
  cuInit(0);
  cuDeviceGet(&dev, 0);
  cuDevicePrimaryCtxRetain(&c, dev);
  cuCtxSetCurrent(c);
  printf("load %d\n", cuModuleLoadData(&m, image));
  cuModuleGetFunction(&f, m, "fill");
  cuMemAlloc(&d, 8);
  void* args[] = {&d};
  cuLaunchKernel(f, 1, 1, 1, 2, 1, 1, 0, 0, args, 0);
  cuMemcpyDtoH(h, d, 8);
  printf("%d %d\n", h[0], h[1]);
}
