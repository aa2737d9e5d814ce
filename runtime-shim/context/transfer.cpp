#include "context/transfer.h"

#include <array>
#include <cstring>
#include <numeric>

#include "common/error.h"
#include "context/context.h"

namespace cu2cl::runtime {
namespace {

using opencl::cl;
using Triple = std::array<std::size_t, 3>;

// The widest pattern that OpenCL fills with, and the fastest.
constexpr std::size_t kPatternBytes = 128;
// Up to this size, setting a copy's source aside costs less than waiting for the stream.
constexpr std::size_t kLargestStaged = std::size_t{4} << 20;

/// One side of a transfer.
struct Place {
  Rows rows;
  std::optional<Allocation> memory;  ///< Nothing for pageable host memory.

  bool onDevice() const { return memory && !memory->onHost(); }
  bool migratesTo(const Context& device) const { return memory && pagerOf(*memory) && memory->owner == &device; }
  bool liesOn(const Context& device) const { return onDevice() && memory->owner == &device; }
  Context& context() const { return *memory->owner; }
  cl_mem buffer() const { return memory->slab->buffer.get(); }
  std::size_t offset() const { return rows.start - memory->slab->address; }
  RowKernels::Rows byAddress() const { return {rows.start, rows.pitch}; }
  const SlabSource& source() const { return context().memory().source(); }
  Triple origin() const { return {offset() % rows.pitch, offset() / rows.pitch, 0}; }
  void* row(std::size_t y = 0) const { return pointerTo(rows.start + y * rows.pitch); }

  /// Whether the driver may use it after the call has returned.
  bool staysPut() const { return memory && !(mayBeUnmapped() && hasPendingHostCalls()); }
  /// Such memory is searched for addresses when a copy is queued, so a host function must not write to it after that.
  bool mayBeUnmapped() const { return memory && memory->owner && context().memory().reachesUnmapped(*memory); }
  void noteCopyIn(Stream& stream) const {
    if (mayBeUnmapped()) context().memory().noteCopy(*memory->slab, stream.mark());
  }
};

std::size_t spanOf(Rows rows, Area area) {
  std::size_t span = 0;
  require(!__builtin_mul_overflow(area.height - 1, rows.pitch, &span) &&
          !__builtin_add_overflow(span, area.width, &span));
  return span;
}

Place locate(Rows rows, Area area) {
  require(rows.start != 0);
  std::optional<Allocation> memory = addressSpace().containing(rows.start);
  if (!memory) return {rows};
  if (!memory->holds(rows.start, spanOf(rows, area))) {
    // The program's own memory goes on past the part that we know.
    require(memory->slab == nullptr);
    return {rows};
  }
  if (memory->kind != Allocation::Kind::Mirror) return {rows, memory};
  return locate({memory->mirrored + (rows.start - memory->address), rows.pitch}, area);
}

/// Rows with no gaps between them are one row, which drivers handle best.
void joinRows(Area& area, std::initializer_list<Rows*> sides) {
  for (const Rows* rows : sides) {
    if (area.height > 1 && rows->pitch != area.width) return;
  }
  area = {spanOf({0, area.width}, area)};
  for (Rows* rows : sides) rows->pitch = area.width;
}

/// Memory of another device is reached through that device's own stream, once `stream` has caught up.
Stream& streamFor(const Place& place, Stream& stream) {
  if (&place.context() == &stream.context()) return stream;
  stream.context().synchronize(stream);
  return *place.context().streams().legacy();
}

void writeRows(cl_command_queue queue, cl_bool blocking, cl_mem to, Triple origin, std::size_t pitch, const Place& from,
               Area area, cl_event* event) {
  cl().EnqueueWriteBufferRect(queue, to, blocking, origin.data(), Triple{}.data(),
                              Triple{area.width, area.height, 1}.data(), pitch, 0, from.rows.pitch, 0, from.row(), 0,
                              nullptr, event);
}

void readRows(cl_command_queue queue, cl_bool blocking, const Place& to, cl_mem from, Triple origin, std::size_t pitch,
              Area area, cl_event* event) {
  cl().EnqueueReadBufferRect(queue, from, blocking, origin.data(), Triple{}.data(),
                             Triple{area.width, area.height, 1}.data(), pitch, 0, to.rows.pitch, 0, to.row(), 0,
                             nullptr, event);
}

// SVM has no command for rows, so those pass through a buffer.

void write(Stream& stream, const Place& to, const Place& from, Area area, cl_bool blocking) {
  to.context().memory().noteVisibleToKernels(from.row(), spanOf(from.rows, area));
  to.context().memory().watch().noteUpload(*to.memory, {static_cast<const char*>(from.row()), spanOf(from.rows, area)});
  stream.submit({"copy", "host to device", area.width * area.height}, [&](cl_command_queue queue, cl_event* event) {
    if (area.height == 1)
      return to.memory->slab->enqueueWrite(queue, blocking, to.rows.start, from.row(), area.width, event);
    if (to.buffer()) return writeRows(queue, blocking, to.buffer(), to.origin(), to.rows.pitch, from, area, event);
    const opencl::Buffer staged = to.source().makeBuffer(0, area.width * area.height);
    writeRows(queue, blocking, staged.get(), {}, area.width, from, area, nullptr);
    to.source().rowKernels().copy(queue, to.byAddress(), {0, area.width, staged.get()}, area.width, area.height, event);
  });
}

void read(Stream& stream, const Place& to, const Place& from, Area area, cl_bool blocking) {
  const Label label{"copy", "device to host", area.width * area.height};
  const auto enqueue = [&](cl_command_queue queue, cl_event* event) {
    if (area.height == 1)
      return from.memory->slab->enqueueRead(queue, blocking, to.row(), from.rows.start, area.width, event);
    if (from.buffer()) return readRows(queue, blocking, to, from.buffer(), from.origin(), from.rows.pitch, area, event);
    const opencl::Buffer staged = from.source().makeBuffer(0, area.width * area.height);
    from.source().rowKernels().copy(queue, {0, area.width, staged.get()}, from.byAddress(), area.width, area.height,
                                    nullptr);
    readRows(queue, blocking, to, staged.get(), {}, area.width, area, event);
  };
  blocking ? stream.submitBlocking(label, enqueue) : stream.submit(label, enqueue);
}

void copyToDevice(Stream& given, const Place& to, const Place& from, Area area, Call call) {
  Stream& stream = streamFor(to, given);
  const bool asynchronous = call == Call::Asynchronous && &stream == &given;
  if (asynchronous && from.staysPut()) {
    write(stream, to, from, area, CL_FALSE);
    return from.noteCopyIn(stream);
  }
  if (const std::size_t span = spanOf(from.rows, area); asynchronous && span <= kLargestStaged && !from.memory) {
    // The program may reuse pageable memory as soon as the call returns.
    const auto* start = static_cast<const char*>(from.row());
    std::vector<char> staged(start, start + span);
    write(stream, to, {{addressOf(staged.data()), from.rows.pitch}}, area, CL_FALSE);
    return stream.retain(std::move(staged));
  }
  stream.context().synchronize(stream);
  // Even a blocking write may not have arrived when it returns, and waiting twice doubles the cost of a small one.
  write(stream, to, from, area, spanOf(from.rows, area) > kLargestStaged ? CL_TRUE : CL_FALSE);
  stream.finish();
}

void copyToHost(Stream& given, const Place& to, const Place& from, Area area, Call call) {
  Stream& stream = streamFor(from, given);
  const bool asynchronous = call == Call::Asynchronous && &stream == &given && to.staysPut();
  read(stream, to, from, area, asynchronous ? CL_FALSE : CL_TRUE);
  if (asynchronous) return to.noteCopyIn(stream);
  stream.context().settle();
}

void copyThroughHost(Stream& stream, const Place& to, const Place& from, Area area) {
  std::vector<char> bytes(area.width * area.height);
  const Place staging{{addressOf(bytes.data()), area.width}};
  copyToHost(stream, staging, from, area, Call::Synchronous);
  copyToDevice(stream, to, staging, area, Call::Synchronous);
}

void submit(Stream& stream, Label label, const BufferAddresses::Command& command) {
  const auto& [kernel, arguments, grid] = command;
  const ChainedLaunch launch = {.kernel = kernel.chainable,
                                .grid = {grid.groupsPerRow, grid.rows, 1},
                                .block = {RowGrid::kGroup, 1, 1},
                                .words = arguments};
  if (kernel.chainable && stream.chain(launch)) return;
  stream.submit(label, [&](cl_command_queue queue, cl_event* event) {
    stream.context().memory().source().bufferAddresses()->enqueue(queue, command, event);
  });
}

/// The two sides share no byte, and belong to the stream's device.
void copyApart(Stream& stream, const Place& to, const Place& from, Area area) {
  const Label label{"copy", "device to device", area.width * area.height};
  BufferAddresses* addresses = stream.context().memory().source().bufferAddresses();
  const bool isAlignedRow = area.height == 1 && (to.rows.start | from.rows.start | area.width) % 16 == 0;
  if (addresses && (isAlignedRow || !to.buffer() || !from.buffer()))
    return submit(stream, label, addresses->copy(to.byAddress(), from.byAddress(), area.width, area.height));
  if (!to.buffer()) {
    return stream.submit(label, [&](cl_command_queue queue, cl_event* event) {
      if (area.height == 1)
        return to.memory->slab->enqueueWrite(queue, CL_FALSE, to.rows.start, from.row(), area.width, event);
      to.source().rowKernels().copy(queue, to.byAddress(), from.byAddress(), area.width, area.height, event);
    });
  }
  // Within one buffer, OpenCL copies a rectangle only if the pitches are equal.
  if (area.height > 1 && (to.buffer() != from.buffer() || to.rows.pitch == from.rows.pitch)) {
    return stream.submit(label, [&](cl_command_queue queue, cl_event* event) {
      cl().EnqueueCopyBufferRect(queue, from.buffer(), to.buffer(), from.origin().data(), to.origin().data(),
                                 Triple{area.width, area.height, 1}.data(), from.rows.pitch, 0, to.rows.pitch, 0, 0,
                                 nullptr, event);
    });
  }
  for (std::size_t y = 0; y < area.height; ++y) {
    stream.submit({label.category, label.name, area.width}, [&](cl_command_queue queue, cl_event* event) {
      cl().EnqueueCopyBuffer(queue, from.buffer(), to.buffer(), from.offset() + y * from.rows.pitch,
                             to.offset() + y * to.rows.pitch, area.width, 0, nullptr, event);
    });
  }
}

bool hasRoomForScratch(Stream& stream, Area area) {
  return area.width * area.height <= stream.context().memory().freeDeviceBytes() / 2;
}

/// Either side may be the host's.
void copyThroughScratch(Stream& stream, const Place& to, const Place& from, Area area, Call call) {
  Context& context = stream.context();
  const auto suitsKernels = [&](const Place& place) { return place.liesOn(context) || place.migratesTo(context); };
  const Allocation scratch = context.memory().allocateInOrder(area.width * area.height, stream.id());
  const Place staging{{scratch.address, area.width}, scratch};
  suitsKernels(from) ? copyApart(stream, staging, from, area) : copyToDevice(stream, staging, from, area, call);
  suitsKernels(to) ? copyApart(stream, to, staging, area) : copyToHost(stream, to, staging, area, call);
  context.memory().freeInOrder(scratch, stream.id(), stream.mark());
}

bool overlap(const Place& to, const Place& from, Area area) {
  return to.rows.start < from.rows.start + spanOf(from.rows, area) &&
         from.rows.start < to.rows.start + spanOf(to.rows, area);
}

/// A kernel does it, since a copy by the host would take the pages from the device. Returns false if none can.
bool tryCopyOfManaged(Stream& stream, const Place& to, const Place& from, Area area, Call call) {
  Context& context = stream.context();
  if (!to.migratesTo(context) && !from.migratesTo(context)) return false;
  const Place& other = to.migratesTo(context) ? from : to;
  if ((other.liesOn(context) || other.migratesTo(context)) && !overlap(to, from, area)) {
    copyApart(stream, to, from, area);
  } else if (!other.onDevice() && hasRoomForScratch(stream, area)) {
    copyThroughScratch(stream, to, from, area, call);
  } else {
    return false;
  }
  if (call == Call::Synchronous) context.synchronize(stream);
  return true;
}

void copyOnDevice(Stream& stream, const Place& to, const Place& from, Area area) {
  if (&to.context() != &stream.context() || &from.context() != &stream.context())
    return copyThroughHost(stream, to, from, area);
  if (to.rows.start == from.rows.start && to.rows.pitch == from.rows.pitch) return;
  if (!overlap(to, from, area)) return copyApart(stream, to, from, area);
  if (!hasRoomForScratch(stream, area)) return copyThroughHost(stream, to, from, area);
  copyThroughScratch(stream, to, from, area, Call::Asynchronous);
}

void copyOnHost(Stream& stream, const Place& to, const Place& from, Area area) {
  stream.context().synchronize(stream);
  for (std::size_t y = 0; y < area.height; ++y) std::memmove(to.row(y), from.row(y), area.width);
}

/// Splits the row so that all but its ends is set with the widest pattern.
void fillRow(Stream& stream, const Allocation& memory, Address start, std::size_t size, Pattern pattern) {
  const std::size_t head = std::min((memory.slab->address - start) % kPatternBytes, size);
  const std::size_t tail = (size - head) % kPatternBytes;
  for (const std::size_t part : {head, size - head - tail, tail}) {
    if (part == 0) continue;
    stream.submit({"fill", "fill", part}, [&](cl_command_queue queue, cl_event* event) {
      enqueueFill(queue, memory, start, part, pattern.word(), event);
    });
    start += part;
  }
}

void fillOnHost(void* row, std::size_t size, Pattern pattern) {
  auto* bytes = static_cast<std::uint8_t*>(row);
  std::memset(bytes, pattern.byteAt(0), size);
  for (std::size_t i = 0; pattern.size > 1 && i < size; ++i) bytes[i] = pattern.byteAt(i);
}

struct Route {
  Place target;
  Place source;
  Area area;
};

/// Nothing if there is nothing to copy.
std::optional<Route> routeOf(Rows to, Rows from, Area area, cudaMemcpyKind kind) {
  require(static_cast<unsigned>(kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  if (area.width == 0 || area.height == 0) return std::nullopt;
  joinRows(area, {&to, &from});
  Route route = {locate(to, area), locate(from, area), area};
  // The addresses decide the direction. The kind only catches a device pointer that is stale, or never was one.
  require(route.target.memory || (kind != cudaMemcpyHostToDevice && kind != cudaMemcpyDeviceToDevice));
  require(route.source.memory || (kind != cudaMemcpyDeviceToHost && kind != cudaMemcpyDeviceToDevice));
  return route;
}

void forEachSlice(const cudaMemcpy3DParms& box, auto visit) {
  const cudaExtent extent = joinSlices(box.extent, box.dstPtr.ysize, box.srcPtr.ysize);
  for (std::size_t z = 0; z < extent.depth; ++z)
    visit(sliceOf(box.dstPtr, box.dstPos, z), sliceOf(box.srcPtr, box.srcPos, z), Area{extent.width, extent.height});
}

Place placeToFill(Rows to, Area area) {
  Place target = locate(to, area);
  require(target.memory.has_value());
  return target;
}

}  // namespace

Rows sliceOf(const cudaPitchedPtr& volume, cudaPos corner, std::size_t z) {
  return {addressOf(volume.ptr) + ((corner.z + z) * volume.ysize + corner.y) * volume.pitch + corner.x, volume.pitch};
}

cudaExtent joinSlices(cudaExtent extent, std::size_t toRows, std::size_t fromRows) {
  if (extent.height != toRows || extent.height != fromRows) return extent;
  return {extent.width, extent.height * extent.depth, 1};
}

void checkCopy(const cudaMemcpy3DParms& box) {
  forEachSlice(box, [&](Rows to, Rows from, Area area) { routeOf(to, from, area, box.kind); });
}

void checkFill(Rows to, Area area) {
  if (area.width > 0 && area.height > 0) placeToFill(to, area);
}

void copy(Stream& stream, const cudaMemcpy3DParms& box, Call call) {
  forEachSlice(box, [&](Rows to, Rows from, Area area) { copy(stream, to, from, area, box.kind, call); });
}

void copy(Stream& stream, Rows to, Rows from, Area wanted, cudaMemcpyKind kind, Call call) {
  const std::optional<Route> route = routeOf(to, from, wanted, kind);
  if (!route) return;
  const auto& [target, source, area] = *route;
  if (kind != cudaMemcpyHostToHost && tryCopyOfManaged(stream, target, source, area, call)) return;
  if (target.onDevice() && source.onDevice()) return copyOnDevice(stream, target, source, area);
  if (target.onDevice()) return copyToDevice(stream, target, source, area, call);
  if (source.onDevice()) return copyToHost(stream, target, source, area, call);
  copyOnHost(stream, target, source, area);
}

void fill(Stream& given, Rows to, Area area, Pattern pattern) {
  if (area.width == 0 || area.height == 0) return;
  joinRows(area, {&to});
  const Place target = placeToFill(to, area);
  if (!target.onDevice() && !target.migratesTo(given.context())) {
    given.context().synchronize(given);
    for (std::size_t y = 0; y < area.height; ++y) fillOnHost(target.row(y), area.width, pattern);
    return;
  }
  Stream& stream = streamFor(target, given);
  if (BufferAddresses* addresses = stream.context().memory().source().bufferAddresses()) {
    submit(stream, {"fill", "fill", area.width * area.height},
           addresses->fill(target.byAddress(), area.width, area.height, pattern.word()));
  } else if (area.height > 1 && target.source().addressing() == Addressing::Svm) {
    stream.submit({"fill", "fill", area.width * area.height}, [&](cl_command_queue queue, cl_event* event) {
      target.source().rowKernels().fill(queue, target.byAddress(), area.width, area.height, pattern.word(), event);
    });
  } else {
    for (std::size_t y = 0; y < area.height; ++y)
      fillRow(stream, *target.memory, addressOf(target.row(y)), area.width, pattern);
  }
  if (&stream != &given || !target.onDevice()) stream.finish();
}

void enqueueFill(cl_command_queue queue, const Allocation& memory, Address start, std::size_t size, std::uint32_t word,
                 cl_event* event) {
  std::array<std::uint8_t, kPatternBytes> pattern{};
  fillOnHost(pattern.data(), pattern.size(), {word, sizeof word});
  const std::size_t offset = start - memory.slab->address;
  const std::size_t patternSize = std::gcd(std::gcd(offset, size), kPatternBytes);
  if (!memory.slab->buffer)
    return memory.slab->calls->fill(queue, pointerTo(start), pattern.data(), patternSize, size, 0, nullptr, event);
  cl().EnqueueFillBuffer(queue, memory.slab->buffer.get(), pattern.data(), patternSize, offset, size, 0, nullptr,
                         event);
}

}  // namespace cu2cl::runtime
