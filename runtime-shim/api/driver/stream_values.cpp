// Streams that write a word of memory, or wait for one.
#include <future>
#include <thread>

#include "api/driver/entry.h"
#include "api/runtime/graphs.h"

using namespace cu2cl::runtime;
using namespace cu2cl::driver_api;

namespace {

constexpr unsigned kConditionBits = 3;

template <class Word>
bool holds(unsigned condition, Word found, Word value) {
  switch (condition) {
  case CU_STREAM_WAIT_VALUE_GEQ: return static_cast<std::make_signed_t<Word>>(found - value) >= 0;
  case CU_STREAM_WAIT_VALUE_EQ: return found == value;
  case CU_STREAM_WAIT_VALUE_AND: return (found & value) != 0;
  default: return ~(found | value) != 0;
  }
}

/// It gives up if the word cannot be read, as when the context has failed.
template <class Word>
void poll(ContextId context, CUdeviceptr address, Word value, unsigned condition) {
  using namespace std::chrono_literals;
  const ContextScope scope(context);
  cudaStream_t own = nullptr;
  if (cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking) != cudaSuccess) return;
  Word found = 0;
  while (cudaMemcpyAsync(&found, pointerTo(address), sizeof found, cudaMemcpyDefault, own) == cudaSuccess &&
         cudaStreamSynchronize(own) == cudaSuccess && !holds(condition, found, value) && !isExiting())
    std::this_thread::sleep_for(50us);
  cudaStreamDestroy(own);
}

template <class Word>
CUresult wait(CUstream handle, CUdeviceptr address, Word value, unsigned flags) {
  return enter(handle, [&] {
    require(address != 0 && address % sizeof value == 0 && (flags & ~CU_STREAM_WAIT_VALUE_FLUSH) <= kConditionBits);
    const auto stream = cu2cl::api::streamOf(handle);
    cu2cl::api::callInOrder(*stream, [=, context = idOf(stream->context())](cudaError_t) {
      // A stream's own thread may not call the API.
      std::async(std::launch::async, poll<Word>, context, address, value, flags & kConditionBits).wait();
    });
  });
}

CUresult enqueue(CUstream stream, const CUstreamBatchMemOpParams& operation) {
  const auto& word = operation.writeValue;
  switch (operation.operation) {
  case CU_STREAM_MEM_OP_WAIT_VALUE_32: return wait(stream, word.address, word.value, word.flags);
  case CU_STREAM_MEM_OP_WAIT_VALUE_64: return wait(stream, word.address, word.value64, word.flags);
  case CU_STREAM_MEM_OP_WRITE_VALUE_32: return cuStreamWriteValue32(stream, word.address, word.value, word.flags);
  case CU_STREAM_MEM_OP_WRITE_VALUE_64: return cuStreamWriteValue64(stream, word.address, word.value64, word.flags);
  case CU_STREAM_MEM_OP_BARRIER: return CUDA_SUCCESS;  // Each command of a stream already follows the last.
  case CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES: return CUDA_ERROR_NOT_SUPPORTED;
  }
  return CUDA_ERROR_INVALID_VALUE;
}

}  // namespace

CUresult cuStreamBatchMemOp(CUstream stream, unsigned count, CUstreamBatchMemOpParams* operations, unsigned flags) {
  if (operations == nullptr || flags != 0) return CUDA_ERROR_INVALID_VALUE;
  for (const CUstreamBatchMemOpParams& operation : std::span(operations, count)) {
    if (const CUresult result = enqueue(stream, operation)) return result;
  }
  return CUDA_SUCCESS;
}

CUresult cuStreamWaitValue32(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags) {
  return wait(stream, address, value, flags);
}

CUresult cuStreamWaitValue64(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags) {
  return wait(stream, address, value, flags);
}

CUresult cuStreamWriteValue32(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned /*flags*/) {
  return cuMemsetD32Async(address, value, 1, stream);
}

CUresult cuStreamWriteValue64(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned /*flags*/) {
  return cuMemcpyHtoDAsync(address, &value, sizeof value, stream);
}
