// Copies and fills: linear, pitched, and of symbols.
#include <algorithm>

#include "api/runtime/arrays.h"
#include "api/runtime/graphs.h"

using namespace cu2cl::api;
using namespace cu2cl::runtime;
using cu2cl::graph::Copy;
using cu2cl::graph::Fill;

namespace {

using enum Call;

void submit(Copy copy, cudaStream_t handle, Call call) {
  copy.call = call;
  if (call == Synchronous) return copy.run(*streamOf(handle));
  perform(*anyStreamOf(handle), copy);
}

Copy rowsCopy(Rows to, Rows from, Area area, cudaMemcpyKind kind) {
  return {{.srcPtr = {pointerTo(from.start), from.pitch, area.width, area.height},
           .dstPtr = {pointerTo(to.start), to.pitch, area.width, area.height},
           .extent = {area.width, area.height, 1},
           .kind = kind}};
}

cudaError_t copyLinear(void* to, const void* from, std::size_t size, cudaMemcpyKind kind, cudaStream_t stream,
                       Call call) {
  return enter([&] { submit(linearCopy(to, from, size, kind), stream, call); });
}

cudaError_t copy2D(Rows to, Rows from, Area area, cudaMemcpyKind kind, cudaStream_t stream, Call call) {
  return enter([&] {
    require(area.height == 0 || (area.width <= to.pitch && area.width <= from.pitch), cudaErrorInvalidPitchValue);
    submit(rowsCopy(to, from, area, kind), stream, call);
  });
}

void checkBox(const cudaPitchedPtr& volume, cudaPos corner, cudaExtent extent) {
  require(volume.ptr != nullptr);
  require(extent.width <= volume.pitch, cudaErrorInvalidPitchValue);
  require(corner.x + extent.width <= volume.pitch);
  require(corner.z + extent.depth <= 1 || corner.y + extent.height <= volume.ysize);
}

/// A variable on the current device.
class Symbol {
 public:
  Symbol(Context& context, const void* shadow)
      : variable_(registry().variableAt(shadow)), module_(context.launcher().load(variable_.module)) {}

  Address addressAt(std::size_t offset, std::size_t size) const {
    const std::size_t whole = variable_.described().size;
    require(offset <= whole && size <= whole - offset);
    return module_->addressOfVariable(variable_.index) + offset;
  }

  Copy copyFrom(const void* from, std::size_t size, std::size_t offset, cudaMemcpyKind kind) const {
    const Address to = addressAt(offset, size);
    require(kind != cudaMemcpyHostToHost && kind != cudaMemcpyDeviceToHost, cudaErrorInvalidMemcpyDirection);
    return linearCopy(pointerTo(to), from, size, kind);
  }

  /// Must be called when something is given the means to write the variable unseen.
  void forgetContents() const { module_->contents().forget(variable_.index); }
  void noteWrite(std::size_t offset, std::string_view bytes) const {
    module_->contents().noteWrite(variable_.index, offset, bytes);
  }

 private:
  VariableRef variable_;
  std::shared_ptr<LoadedModule> module_;
};

void writeSymbol(const void* shadow, const void* from, std::size_t size, std::size_t offset, cudaMemcpyKind kind,
                 cudaStream_t handle, Call call) {
  const Symbol symbol(currentContext(), shadow);
  submit(symbol.copyFrom(from, size, offset, kind), handle, call);
  const bool isCaptured = cu2cl::graph::captureInfoOf(*anyStreamOf(handle)).status != cudaStreamCaptureStatusNone;
  const std::optional<Allocation> source = addressSpace().containing(addressOf(from));
  const bool isReadAtOnce = !source || (source->kind == Allocation::Kind::Pinned && call == Synchronous);
  if (isCaptured || !isReadAtOnce) return symbol.forgetContents();
  symbol.noteWrite(offset, {static_cast<const char*>(from), size});
}

}  // namespace

Copy cu2cl::api::linearCopy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind) {
  return rowsCopy({addressOf(to), size}, {addressOf(from), size}, {size}, kind);
}

Copy cu2cl::api::boxCopy(const cudaMemcpy3DParms* parameters) {
  Copy copy{withoutArrays(out(parameters))};
  checkBox(copy.box.dstPtr, copy.box.dstPos, copy.box.extent);
  checkBox(copy.box.srcPtr, copy.box.srcPos, copy.box.extent);
  if (parameters->dstArray || parameters->srcArray) copy.withArrays = std::make_shared<cudaMemcpy3DParms>(*parameters);
  return copy;
}

Copy cu2cl::api::copyToSymbol(const void* symbol, const void* from, std::size_t size, std::size_t offset,
                              cudaMemcpyKind kind) {
  const Symbol target(currentContext(), symbol);
  Copy copy = target.copyFrom(from, size, offset, kind);
  target.forgetContents();
  return copy;
}

Copy cu2cl::api::copyFromSymbol(void* to, const void* symbol, std::size_t size, std::size_t offset,
                                cudaMemcpyKind kind) {
  const Address from = Symbol(currentContext(), symbol).addressAt(offset, size);
  require(kind != cudaMemcpyHostToHost && kind != cudaMemcpyHostToDevice, cudaErrorInvalidMemcpyDirection);
  return linearCopy(to, pointerTo(from), size, kind);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return copyLinear(to, from, size, kind, nullptr, Synchronous);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind, cudaStream_t stream) {
  return copyLinear(to, from, size, kind, stream, Asynchronous);
}

cudaError_t cudaMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t size) {
  return cudaMemcpyPeerAsync(to, toDevice, from, fromDevice, size, nullptr);
}

cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice, size_t size,
                                cudaStream_t stream) {
  return enter([&] {
    deviceAt(toDevice);
    deviceAt(fromDevice);
    return copyLinear(to, from, size, cudaMemcpyDeviceToDevice, stream, Asynchronous);
  });
}

cudaError_t cudaMemcpyBatchAsync(void* const* to, const void* const* from, const size_t* sizes, size_t count,
                                 cudaMemcpyAttributes* attributes, size_t* firstCopies, size_t attributeCount,
                                 cudaStream_t stream) {
  return enter([&] {
    require(to && from && sizes && attributes && firstCopies && attributeCount > 0 && attributeCount <= count);
    for (std::size_t i = 0; i < count; ++i) {
      Copy copy = linearCopy(to[i], from[i], sizes[i], cudaMemcpyDefault);
      copy.readInStreamOrder();
      perform(*anyStreamOf(stream), copy);
    }
    const bool sourcesMayChange = std::any_of(attributes, attributes + attributeCount, [](const auto& given) {
      return given.srcAccessOrder == cudaMemcpySrcAccessOrderDuringApiCall;
    });
    return sourcesMayChange ? cudaStreamSynchronize(stream) : cudaSuccess;
  });
}

cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  return copy2D({addressOf(to), toPitch}, {addressOf(from), fromPitch}, {width, height}, kind, nullptr, Synchronous);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  return copy2D({addressOf(to), toPitch}, {addressOf(from), fromPitch}, {width, height}, kind, stream, Asynchronous);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return enter([&] { submit(boxCopy(copy), nullptr, Synchronous); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return enter([&] { submit(boxCopy(copy), stream, Asynchronous); });
}

// A fill of device memory never waits, so each synchronous form is its asynchronous one in the legacy stream.

cudaError_t cudaMemset(void* to, int value, size_t size) { return cudaMemsetAsync(to, value, size, nullptr); }

cudaError_t cudaMemsetAsync(void* to, int value, size_t size, cudaStream_t stream) {
  return cudaMemset2DAsync(to, size, value, size, 1, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset2DAsync(to, pitch, value, width, height, nullptr);
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
  return cudaMemset3DAsync({to, pitch, width, height}, value, {width, height, 1}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return cudaMemset3DAsync(to, value, extent, nullptr);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent box, cudaStream_t handle) {
  return enter([&] {
    const std::shared_ptr<Stream> stream = anyStreamOf(handle);
    const cudaExtent extent = joinSlices(box, to.ysize, to.ysize);
    require((extent.height <= 1 || extent.width <= to.pitch) && (box.depth <= 1 || box.height <= to.ysize));
    for (std::size_t z = 0; z < extent.depth; ++z) {
      void* slice = pointerTo(sliceOf(to, {}, z).start);
      perform(*stream, Fill{{slice, to.pitch, static_cast<std::uint8_t>(value), 1, extent.width, extent.height}});
    }
  });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return enter([&] {
    const Symbol exposed(currentContext(), symbol);
    out(pointer) = pointerTo(exposed.addressAt(0, 0));
    exposed.forgetContents();
  });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return enter([&] { out(size) = registry().variableAt(symbol).described().size; });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset, cudaMemcpyKind kind) {
  return enter([&] { writeSymbol(symbol, from, size, offset, kind, nullptr, Synchronous); });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  return enter([&] { submit(copyFromSymbol(to, symbol, size, offset, kind), nullptr, Synchronous); });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return enter([&] { writeSymbol(symbol, from, size, offset, kind, stream, Asynchronous); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return enter([&] { submit(copyFromSymbol(to, symbol, size, offset, kind), stream, Asynchronous); });
}
