// NVML agrees with the runtime about the device, and a query that it does not support says so.
// flags: -lnvidia-ml
#include <cstdio>
#include <cstring>
#include <nvml.h>

int main() {
  unsigned count = 0, number = 0; nvmlDevice_t device, again; char text[96]; cudaDeviceProp properties;
  printf("too early: %s\n", nvmlErrorString(nvmlDeviceGetCount(&count)));
  printf("start: %d\n", nvmlInit());
  cudaGetDeviceProperties(&properties, 0); cudaDeviceGetPCIBusId(text, sizeof text, 0);
  printf("by bus: %d\n", nvmlDeviceGetHandleByPciBusId(text, &device));
  nvmlDeviceGetName(device, text, sizeof text); printf("same name: %d\n", strncmp(text, properties.name, 60) == 0);
  printf("short buffer: %d\n", nvmlDeviceGetName(device, text, 2));
  nvmlDeviceGetUUID(device, text, sizeof text); nvmlDeviceGetHandleByUUID(text, &again); printf("by UUID: %zu %d\n", strlen(text), again == device);
  nvmlMemory_t memory; nvmlDeviceGetMemoryInfo(device, &memory); printf("memory: %d\n", memory.total >= properties.totalGlobalMem && memory.free <= memory.total);
  nvmlDeviceGetMaxClockInfo(device, NVML_CLOCK_SM, &number); printf("clock: %d\n", number > 0);
  const nvmlReturn_t status = nvmlDeviceGetPowerUsage(device, &number); printf("power: %d\n", status == NVML_SUCCESS || status == NVML_ERROR_NOT_SUPPORTED);
  nvmlDeviceGetCount(&count); printf("past the last: %d\n", nvmlDeviceGetHandleByIndex(count, &device));
  printf("end: %d\n", nvmlShutdown());
}
