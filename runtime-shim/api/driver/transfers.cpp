// Copies and fills.
#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "api/driver/entry.h"
#include "api/runtime/arrays.h"
#include "api/runtime/graphs.h"

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;

namespace {

/// One side of a copy, as both CUDA_MEMCPY2D and CUDA_MEMCPY3D give it.
struct Side {
  CUmemorytype type;
  const void* host;
  CUdeviceptr device;
  CUarray array;
  size_t pitch;
  size_t rows;
};

cudaPitchedPtr memoryOf(const Side& side, size_t reach) {
  if (side.type == CU_MEMORYTYPE_ARRAY) {
    const Image image =
        cu2cl::api::ArrayTable::instance().at(reinterpret_cast<cudaArray_t>(side.array))->levels.front();
    return {pointerTo(image.start), image.pitch, image.pitch, image.rows()};
  }
  require(side.type == CU_MEMORYTYPE_HOST || side.type == CU_MEMORYTYPE_DEVICE || side.type == CU_MEMORYTYPE_UNIFIED);
  void* start = side.type == CU_MEMORYTYPE_HOST ? const_cast<void*>(side.host) : pointerTo(side.device);
  // A single row needs no pitch.
  return {start, side.pitch != 0 ? side.pitch : reach, reach, side.rows};
}

cudaMemcpy3DParms boxOf(const CUDA_MEMCPY3D& copy) {
  const Side from = {copy.srcMemoryType, copy.srcHost, copy.srcDevice, copy.srcArray, copy.srcPitch, copy.srcHeight};
  const Side to = {copy.dstMemoryType, copy.dstHost, copy.dstDevice, copy.dstArray, copy.dstPitch, copy.dstHeight};
  return {.srcPos = {copy.srcXInBytes, copy.srcY, copy.srcZ},
          .srcPtr = memoryOf(from, copy.srcXInBytes + copy.WidthInBytes),
          .dstPos = {copy.dstXInBytes, copy.dstY, copy.dstZ},
          .dstPtr = memoryOf(to, copy.dstXInBytes + copy.WidthInBytes),
          .extent = {copy.WidthInBytes, copy.Height, copy.Depth},
          .kind = cudaMemcpyDefault};
}

cudaMemcpy3DParms boxOf(const CUDA_MEMCPY2D& copy) {
  return boxOf(CUDA_MEMCPY3D{.srcXInBytes = copy.srcXInBytes,
                             .srcY = copy.srcY,
                             .srcMemoryType = copy.srcMemoryType,
                             .srcHost = copy.srcHost,
                             .srcDevice = copy.srcDevice,
                             .srcArray = copy.srcArray,
                             .srcPitch = copy.srcPitch,
                             .dstXInBytes = copy.dstXInBytes,
                             .dstY = copy.dstY,
                             .dstMemoryType = copy.dstMemoryType,
                             .dstHost = copy.dstHost,
                             .dstDevice = copy.dstDevice,
                             .dstArray = copy.dstArray,
                             .dstPitch = copy.dstPitch,
                             .WidthInBytes = copy.WidthInBytes,
                             .Height = copy.Height,
                             .Depth = 1});
}

cudaMemcpy3DParms boxOf(const CUDA_MEMCPY3D_PEER& copy) { return boxOf(std::bit_cast<CUDA_MEMCPY3D>(copy)); }

CUresult copyBox(const auto* copy) {
  return enter([&] {
    const cudaMemcpy3DParms box = boxOf(out(copy));
    return cudaMemcpy3D(&box);
  });
}

CUresult copyBox(const auto* copy, CUstream stream) {
  return enter(stream, [&] {
    const cudaMemcpy3DParms box = boxOf(out(copy));
    return cudaMemcpy3DAsync(&box, stream);
  });
}

/// The bytes of an array's first row.
void* bytesOf(CUarray array, size_t offset, size_t size) {
  const cudaPitchedPtr row = memoryOf({.type = CU_MEMORYTYPE_ARRAY, .array = array}, 0);
  require(offset <= row.pitch && size <= row.pitch - offset);
  return static_cast<char*>(row.ptr) + offset;
}

std::vector<void*> pointersTo(std::span<const CUdeviceptr> addresses) {
  std::vector<void*> pointers(addresses.size());
  std::ranges::transform(addresses, pointers.begin(), pointerTo);
  return pointers;
}

CUresult fillRows(const cudaMemsetParams& rows, CUstream stream) {
  return enter(stream, [&] { perform(*cu2cl::api::anyStreamOf(stream), cu2cl::graph::Fill{rows}); });
}

}  // namespace

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return enter([&] { return cudaMemcpy(pointerTo(to), pointerTo(from), size, cudaMemcpyDefault); });
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) {
  return enter([&] { return cudaMemcpy(pointerTo(to), from, size, cudaMemcpyHostToDevice); });
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) {
  return enter([&] { return cudaMemcpy(to, pointerTo(from), size, cudaMemcpyDeviceToHost); });
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return enter([&] { return cudaMemcpy(pointerTo(to), pointerTo(from), size, cudaMemcpyDeviceToDevice); });
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext, size_t size) {
  return cuMemcpyPeerAsync(to, toContext, from, fromContext, size, nullptr);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D* copy) { return copyBox(copy); }

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D* copy) { return copyBox(copy); }

CUresult cuMemcpy3D(const CUDA_MEMCPY3D* copy) { return copyBox(copy); }

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return enter(stream,
               [&] { return cudaMemcpyAsync(pointerTo(to), pointerTo(from), size, cudaMemcpyDefault, stream); });
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t size, CUstream stream) {
  return enter(stream, [&] { return cudaMemcpyAsync(pointerTo(to), from, size, cudaMemcpyHostToDevice, stream); });
}

CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t size, CUstream stream) {
  return enter(stream, [&] { return cudaMemcpyAsync(to, pointerTo(from), size, cudaMemcpyDeviceToHost, stream); });
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return enter(stream,
               [&] { return cudaMemcpyAsync(pointerTo(to), pointerTo(from), size, cudaMemcpyDeviceToDevice, stream); });
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext, size_t size,
                           CUstream stream) {
  return enter(stream, [&] {
    return cudaMemcpyPeerAsync(pointerTo(to), idOf(toContext).ordinal, pointerTo(from), idOf(fromContext).ordinal, size,
                               stream);
  });
}

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* copy, CUstream stream) { return copyBox(copy, stream); }

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D* copy, CUstream stream) { return copyBox(copy, stream); }

CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER* copy) { return copyBox(copy); }

CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER* copy, CUstream stream) { return copyBox(copy, stream); }

CUresult cuMemcpyHtoA(CUarray to, size_t offset, const void* from, size_t size) {
  return enter([&] { return cudaMemcpy(bytesOf(to, offset, size), from, size, cudaMemcpyDefault); });
}

CUresult cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t size) {
  return cuMemcpyHtoA(to, offset, pointerTo(from), size);
}

CUresult cuMemcpyAtoH(void* to, CUarray from, size_t offset, size_t size) {
  return enter([&] { return cudaMemcpy(to, bytesOf(from, offset, size), size, cudaMemcpyDefault); });
}

CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t size) {
  return cuMemcpyAtoH(pointerTo(to), from, offset, size);
}

CUresult cuMemcpyAtoA(CUarray to, size_t toOffset, CUarray from, size_t fromOffset, size_t size) {
  return enter([&] {
    return cudaMemcpy(bytesOf(to, toOffset, size), bytesOf(from, fromOffset, size), size, cudaMemcpyDefault);
  });
}

CUresult cuMemcpyHtoAAsync(CUarray to, size_t offset, const void* from, size_t size, CUstream stream) {
  return enter(stream,
               [&] { return cudaMemcpyAsync(bytesOf(to, offset, size), from, size, cudaMemcpyDefault, stream); });
}

CUresult cuMemcpyAtoHAsync(void* to, CUarray from, size_t offset, size_t size, CUstream stream) {
  return enter(stream,
               [&] { return cudaMemcpyAsync(to, bytesOf(from, offset, size), size, cudaMemcpyDefault, stream); });
}

CUresult cuMemcpyBatchAsync(CUdeviceptr* to, CUdeviceptr* from, size_t* sizes, size_t count,
                            CUmemcpyAttributes* attributes, size_t* firstCopies, size_t attributeCount,
                            CUstream stream) {
  return enter(stream, [&] {
    require(to && from && attributes);
    cu2cl::api::streamOf(stream);
    std::vector<cudaMemcpyAttributes> orders;
    for (const CUmemcpyAttributes& given : std::span(attributes, attributeCount))
      orders.push_back({static_cast<cudaMemcpySrcAccessOrder>(given.srcAccessOrder)});
    return cudaMemcpyBatchAsync(pointersTo({to, count}).data(), pointersTo({from, count}).data(), sizes, count,
                                orders.data(), firstCopies, attributeCount, stream);
  });
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return cuMemsetD8Async(to, value, count, nullptr);
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return cuMemsetD2D8Async(to, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D8(CUdeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height) {
  return cuMemsetD2D8Async(to, pitch, value, width, height, nullptr);
}

CUresult cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height,
                           CUstream stream) {
  return fillRows({pointerTo(to), pitch, value, sizeof value, width, height}, stream);
}

CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  return cuMemsetD16Async(to, value, count, nullptr);
}

CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return cuMemsetD2D16Async(to, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D16(CUdeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height) {
  return cuMemsetD2D16Async(to, pitch, value, width, height, nullptr);
}

CUresult cuMemsetD2D16Async(CUdeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height,
                            CUstream stream) {
  return fillRows({pointerTo(to), pitch, value, sizeof value, width, height}, stream);
}

CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  return cuMemsetD32Async(to, value, count, nullptr);
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return cuMemsetD2D32Async(to, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D32(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height) {
  return cuMemsetD2D32Async(to, pitch, value, width, height, nullptr);
}

CUresult cuMemsetD2D32Async(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height,
                            CUstream stream) {
  return fillRows({pointerTo(to), pitch, value, sizeof value, width, height}, stream);
}

CUresult cuGraphAddMemcpyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
                              const CUDA_MEMCPY3D* copy, CUcontext /*context*/) {
  return enter([&] {
    const cudaMemcpy3DParms box = boxOf(out(copy));
    return cudaGraphAddMemcpyNode(node, graph, dependencies, count, &box);
  });
}

CUresult cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D* copy) {
  return enter([&] {
    const cudaMemcpy3DParms box = boxOf(out(copy));
    return cudaGraphMemcpyNodeSetParams(node, &box);
  });
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_MEMCPY3D* copy,
                                        CUcontext /*context*/) {
  return enter([&] {
    const cudaMemcpy3DParms box = boxOf(out(copy));
    return cudaGraphExecMemcpyNodeSetParams(executable, node, &box);
  });
}
