// OpenCL's mem_fence orders only a work-group on AMD, and __threadfence must order the whole device.
__global__ void publish(int* value, volatile int* ready) {
  *value = 42;
  __threadfence();
  *ready = 1;
}
