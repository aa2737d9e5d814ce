/* NVML's queries. What OpenCL does not tell gives NVML_ERROR_NOT_SUPPORTED. */
#ifndef __nvml_nvml_h__ /* Programs test for this name. */
#define __nvml_nvml_h__

#define NVML_API_VERSION 13
#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_DEVICE_UUID_V2_BUFFER_SIZE 96
#define NVML_DEVICE_SERIAL_BUFFER_SIZE 30
#define NVML_DEVICE_VBIOS_VERSION_BUFFER_SIZE 32
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_V2_SIZE 16
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80
#define NVML_SYSTEM_NVML_VERSION_BUFFER_SIZE 80
#define NVML_DEVICE_PCI_BUS_ID_FMT "%08X:%02X:%02X.0"
#define NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT "%04X:%02X:%02X.0"
#define NVML_CUDA_DRIVER_VERSION_MAJOR(v) ((v) / 1000)
#define NVML_CUDA_DRIVER_VERSION_MINOR(v) ((v) % 1000 / 10)
#define NVML_NVLINK_MAX_LINKS 18
#define NVML_VALUE_NOT_AVAILABLE (-1)

#define __CU2CL_NVML_STATUSES(X)                                                   \
  X(NVML_SUCCESS, 0, "Success")                                                    \
  X(NVML_ERROR_UNINITIALIZED, 1, "Uninitialized")                                  \
  X(NVML_ERROR_INVALID_ARGUMENT, 2, "Invalid Argument")                            \
  X(NVML_ERROR_NOT_SUPPORTED, 3, "Not Supported")                                  \
  X(NVML_ERROR_NO_PERMISSION, 4, "Insufficient Permissions")                       \
  X(NVML_ERROR_ALREADY_INITIALIZED, 5, "Already Initialized")                      \
  X(NVML_ERROR_NOT_FOUND, 6, "Not Found")                                          \
  X(NVML_ERROR_INSUFFICIENT_SIZE, 7, "Insufficient Size")                          \
  X(NVML_ERROR_INSUFFICIENT_POWER, 8, "Insufficient External Power")               \
  X(NVML_ERROR_DRIVER_NOT_LOADED, 9, "Driver Not Loaded")                          \
  X(NVML_ERROR_TIMEOUT, 10, "Timeout")                                             \
  X(NVML_ERROR_IRQ_ISSUE, 11, "Interrupt Request Issue")                           \
  X(NVML_ERROR_LIBRARY_NOT_FOUND, 12, "NVML Shared Library Not Found")             \
  X(NVML_ERROR_FUNCTION_NOT_FOUND, 13, "Function Not Found")                       \
  X(NVML_ERROR_CORRUPTED_INFOROM, 14, "Corrupted infoROM")                         \
  X(NVML_ERROR_GPU_IS_LOST, 15, "GPU is lost")                                     \
  X(NVML_ERROR_RESET_REQUIRED, 16, "GPU requires reset")                           \
  X(NVML_ERROR_OPERATING_SYSTEM, 17, "GPU access blocked by the operating system") \
  X(NVML_ERROR_LIB_RM_VERSION_MISMATCH, 18, "Driver/library version mismatch")     \
  X(NVML_ERROR_IN_USE, 19, "In use by another client")                             \
  X(NVML_ERROR_MEMORY, 20, "Insufficient Memory")                                  \
  X(NVML_ERROR_NO_DATA, 21, "No data")                                             \
  X(NVML_ERROR_UNKNOWN, 999, "Unknown Error")

#define __CU2CL_ENUMERATOR(name, number, meaning) name = number,
typedef enum nvmlReturn_enum { __CU2CL_NVML_STATUSES(__CU2CL_ENUMERATOR) } nvmlReturn_t;
#undef __CU2CL_ENUMERATOR

typedef enum { NVML_FEATURE_DISABLED, NVML_FEATURE_ENABLED } nvmlEnableState_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM, NVML_CLOCK_VIDEO, NVML_CLOCK_COUNT } nvmlClockType_t;
typedef enum {
  NVML_CLOCK_ID_CURRENT,
  NVML_CLOCK_ID_APP_CLOCK_TARGET,
  NVML_CLOCK_ID_APP_CLOCK_DEFAULT,
  NVML_CLOCK_ID_CUSTOMER_BOOST_MAX
} nvmlClockId_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef enum {
  NVML_TEMPERATURE_THRESHOLD_SHUTDOWN,
  NVML_TEMPERATURE_THRESHOLD_SLOWDOWN,
  NVML_TEMPERATURE_THRESHOLD_MEM_MAX,
  NVML_TEMPERATURE_THRESHOLD_GPU_MAX
} nvmlTemperatureThresholds_t;
typedef enum {
  NVML_COMPUTEMODE_DEFAULT,
  NVML_COMPUTEMODE_EXCLUSIVE_THREAD,
  NVML_COMPUTEMODE_PROHIBITED,
  NVML_COMPUTEMODE_EXCLUSIVE_PROCESS
} nvmlComputeMode_t;
typedef enum { NVML_PCIE_UTIL_TX_BYTES, NVML_PCIE_UTIL_RX_BYTES } nvmlPcieUtilCounter_t;
typedef enum {
  NVML_PSTATE_0,
  NVML_PSTATE_1,
  NVML_PSTATE_2,
  NVML_PSTATE_3,
  NVML_PSTATE_4,
  NVML_PSTATE_5,
  NVML_PSTATE_6,
  NVML_PSTATE_7,
  NVML_PSTATE_8,
  NVML_PSTATE_9,
  NVML_PSTATE_10,
  NVML_PSTATE_11,
  NVML_PSTATE_12,
  NVML_PSTATE_13,
  NVML_PSTATE_14,
  NVML_PSTATE_15,
  NVML_PSTATE_UNKNOWN = 32
} nvmlPstates_t;

typedef struct nvmlDevice_st* nvmlDevice_t;

typedef struct nvmlMemory_st {
  unsigned long long total, free, used;
} nvmlMemory_t;

typedef struct nvmlUtilization_st {
  unsigned gpu, memory;
} nvmlUtilization_t;

typedef struct nvmlPciInfo_st {
  char busIdLegacy[NVML_DEVICE_PCI_BUS_ID_BUFFER_V2_SIZE];
  unsigned domain, bus, device, pciDeviceId, pciSubSystemId;
  char busId[NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
} nvmlPciInfo_t;

typedef struct nvmlProcessInfo_st {
  unsigned pid;
  unsigned long long usedGpuMemory;
  unsigned gpuInstanceId, computeInstanceId;
} nvmlProcessInfo_t;

#define nvmlInit nvmlInit_v2
#define nvmlDeviceGetCount nvmlDeviceGetCount_v2
#define nvmlDeviceGetHandleByIndex nvmlDeviceGetHandleByIndex_v2
#define nvmlDeviceGetHandleByPciBusId nvmlDeviceGetHandleByPciBusId_v2
#define nvmlDeviceGetPciInfo nvmlDeviceGetPciInfo_v3
#define nvmlDeviceGetComputeRunningProcesses nvmlDeviceGetComputeRunningProcesses_v3
#define nvmlDeviceGetGraphicsRunningProcesses nvmlDeviceGetGraphicsRunningProcesses_v3

/* The calls that no device supports, with the parameters that follow the device. */
#define __CU2CL_NVML_UNSUPPORTED(X)                                  \
  X(GetApplicationsClock, nvmlClockType_t, unsigned*)                \
  X(GetClock, nvmlClockType_t, nvmlClockId_t, unsigned*)             \
  X(GetComputeRunningProcesses_v3, unsigned*, nvmlProcessInfo_t*)    \
  X(GetCpuAffinity, unsigned, unsigned long*)                        \
  X(GetCurrPcieLinkGeneration, unsigned*)                            \
  X(GetCurrPcieLinkWidth, unsigned*)                                 \
  X(GetCurrentClocksEventReasons, unsigned long long*)               \
  X(GetCurrentClocksThrottleReasons, unsigned long long*)            \
  X(GetDefaultApplicationsClock, nvmlClockType_t, unsigned*)         \
  X(GetEnforcedPowerLimit, unsigned*)                                \
  X(GetFanSpeed, unsigned*)                                          \
  X(GetGraphicsRunningProcesses_v3, unsigned*, nvmlProcessInfo_t*)   \
  X(GetMaxPcieLinkGeneration, unsigned*)                             \
  X(GetMaxPcieLinkWidth, unsigned*)                                  \
  X(GetMigMode, unsigned*, unsigned*)                                \
  X(GetMinorNumber, unsigned*)                                       \
  X(GetNumGpuCores, unsigned*)                                       \
  X(GetNvLinkState, unsigned, nvmlEnableState_t*)                    \
  X(GetPcieThroughput, nvmlPcieUtilCounter_t, unsigned*)             \
  X(GetPerformanceState, nvmlPstates_t*)                             \
  X(GetPersistenceMode, nvmlEnableState_t*)                          \
  X(GetPowerManagementDefaultLimit, unsigned*)                       \
  X(GetPowerManagementLimit, unsigned*)                              \
  X(GetPowerManagementLimitConstraints, unsigned*, unsigned*)        \
  X(GetPowerManagementMode, nvmlEnableState_t*)                      \
  X(GetPowerUsage, unsigned*)                                        \
  X(GetSerial, char*, unsigned)                                      \
  X(GetSupportedGraphicsClocks, unsigned, unsigned*, unsigned*)      \
  X(GetSupportedMemoryClocks, unsigned*, unsigned*)                  \
  X(GetTemperature, nvmlTemperatureSensors_t, unsigned*)             \
  X(GetTemperatureThreshold, nvmlTemperatureThresholds_t, unsigned*) \
  X(GetTotalEnergyConsumption, unsigned long long*)                  \
  X(GetUtilizationRates, nvmlUtilization_t*)                         \
  X(GetVbiosVersion, char*, unsigned)                                \
  X(SetApplicationsClocks, unsigned, unsigned)                       \
  X(SetComputeMode, nvmlComputeMode_t)                               \
  X(SetGpuLockedClocks, unsigned, unsigned)                          \
  X(SetPersistenceMode, nvmlEnableState_t)                           \
  X(SetPowerManagementLimit, unsigned)

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

nvmlReturn_t nvmlInit(void);
nvmlReturn_t nvmlInitWithFlags(unsigned flags);
nvmlReturn_t nvmlShutdown(void);
const char* nvmlErrorString(nvmlReturn_t status);

nvmlReturn_t nvmlSystemGetCudaDriverVersion(int* version);
nvmlReturn_t nvmlSystemGetCudaDriverVersion_v2(int* version);
nvmlReturn_t nvmlSystemGetDriverVersion(char* version, unsigned length);
nvmlReturn_t nvmlSystemGetNVMLVersion(char* version, unsigned length);

/* The devices are those of the CUDA runtime, in its order. */
nvmlReturn_t nvmlDeviceGetCount(unsigned* count);
nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* device);
nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char* id, nvmlDevice_t* device);
nvmlReturn_t nvmlDeviceGetHandleByUUID(const char* uuid, nvmlDevice_t* device);

nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned* index);
nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned length);
nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char* uuid, unsigned length);
nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t* info);
nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory);
nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int* major, int* minor);
nvmlReturn_t nvmlDeviceGetComputeMode(nvmlDevice_t device, nvmlComputeMode_t* mode);
nvmlReturn_t nvmlDeviceGetEccMode(nvmlDevice_t device, nvmlEnableState_t* current, nvmlEnableState_t* pending);

/* These give the figures of cudaDeviceProp, which do not change while a program runs. */
nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz);
nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz);
nvmlReturn_t nvmlDeviceGetMemoryBusWidth(nvmlDevice_t device, unsigned* bits);

#define __CU2CL_DECLARE(name, ...) nvmlReturn_t nvmlDevice##name(nvmlDevice_t, __VA_ARGS__);
__CU2CL_NVML_UNSUPPORTED(__CU2CL_DECLARE)
#undef __CU2CL_DECLARE
nvmlReturn_t nvmlDeviceResetApplicationsClocks(nvmlDevice_t device);
nvmlReturn_t nvmlDeviceResetGpuLockedClocks(nvmlDevice_t device);
nvmlReturn_t nvmlDeviceSetCpuAffinity(nvmlDevice_t device);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
