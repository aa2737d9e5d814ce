/* NVTX annotations. Marks and ranges appear under CU2CL_TRACE and CU2CL_PROFILE; the rest are hints, and do nothing. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define CU2CL_OPTIONAL __attribute__((__weak__))
#include "../cu2cl/annotations.h"

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st* nvtxStringHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN = 0, NVTX_COLOR_ARGB = 1 } nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN = 0,
  NVTX_MESSAGE_TYPE_ASCII = 1,
  NVTX_MESSAGE_TYPE_UNICODE = 2,
  NVTX_MESSAGE_TYPE_REGISTERED = 3
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN = 0,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64 = 1,
  NVTX_PAYLOAD_TYPE_INT64 = 2,
  NVTX_PAYLOAD_TYPE_DOUBLE = 3,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32 = 4,
  NVTX_PAYLOAD_TYPE_INT32 = 5,
  NVTX_PAYLOAD_TYPE_FLOAT = 6
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char* ascii;
  const wchar_t* unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

static __inline__ void nvtxInitialize(const void* reserved) {}
static __inline__ void nvtxNameCategoryA(uint32_t category, const char* name) {}
static __inline__ void nvtxNameOsThreadA(uint32_t thread, const char* name) {}

static __inline__ uint64_t cu2clTell(enum cu2clAnnotation what, const char* text, uint64_t range) {
  return cu2clAnnotate ? cu2clAnnotate(what, text, range) : 0;
}
static __inline__ const char* cu2clKept(const void* text, int isWide) {
  return cu2clKeepText ? cu2clKeepText(text, isWide) : 0;
}
static __inline__ const char* cu2clMessageOf(const nvtxEventAttributes_t* event) {
  if (!event || event->messageType == NVTX_MESSAGE_UNKNOWN) return 0;
  return event->messageType == NVTX_MESSAGE_TYPE_UNICODE ? cu2clKept(event->message.unicode, 1) : event->message.ascii;
}

static __inline__ void nvtxMarkA(const char* message) { cu2clTell(cu2clMark, message, 0); }
static __inline__ int nvtxRangePushA(const char* message) {
  cu2clTell(cu2clPushRange, message, 0);
  return NVTX_NO_PUSH_POP_TRACKING;
}
static __inline__ int nvtxRangePop(void) {
  cu2clTell(cu2clPopRange, 0, 0);
  return NVTX_NO_PUSH_POP_TRACKING;
}
static __inline__ nvtxRangeId_t nvtxRangeStartA(const char* message) { return cu2clTell(cu2clStartRange, message, 0); }
static __inline__ void nvtxRangeEnd(nvtxRangeId_t range) { cu2clTell(cu2clEndRange, 0, range); }

static __inline__ void nvtxMarkEx(const nvtxEventAttributes_t* event) { nvtxMarkA(cu2clMessageOf(event)); }
static __inline__ int nvtxRangePushEx(const nvtxEventAttributes_t* event) {
  return nvtxRangePushA(cu2clMessageOf(event));
}
static __inline__ nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t* event) {
  return nvtxRangeStartA(cu2clMessageOf(event));
}

/* All domains are one. A registered string is a copy of its text. */
static __inline__ nvtxDomainHandle_t nvtxDomainCreateA(const char* name) { return 0; }
static __inline__ nvtxDomainHandle_t nvtxDomainCreateW(const wchar_t* name) { return 0; }
static __inline__ void nvtxDomainNameCategoryA(nvtxDomainHandle_t domain, uint32_t category, const char* name) {}
static __inline__ void nvtxDomainNameCategoryW(nvtxDomainHandle_t domain, uint32_t category, const wchar_t* name) {}
static __inline__ void nvtxDomainDestroy(nvtxDomainHandle_t domain) {}
static __inline__ nvtxStringHandle_t nvtxDomainRegisterStringA(nvtxDomainHandle_t domain, const char* text) {
  return (nvtxStringHandle_t)(uintptr_t)cu2clKept(text, 0);
}
static __inline__ nvtxStringHandle_t nvtxDomainRegisterStringW(nvtxDomainHandle_t domain, const wchar_t* text) {
  return (nvtxStringHandle_t)(uintptr_t)cu2clKept(text, 1);
}
static __inline__ void nvtxDomainMarkEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event) {
  nvtxMarkEx(event);
}
static __inline__ int nvtxDomainRangePushEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event) {
  return nvtxRangePushEx(event);
}
static __inline__ int nvtxDomainRangePop(nvtxDomainHandle_t domain) { return nvtxRangePop(); }
static __inline__ nvtxRangeId_t nvtxDomainRangeStartEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event) {
  return nvtxRangeStartEx(event);
}
static __inline__ void nvtxDomainRangeEnd(nvtxDomainHandle_t domain, nvtxRangeId_t range) { nvtxRangeEnd(range); }

#pragma GCC diagnostic pop

#define nvtxMark nvtxMarkA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
