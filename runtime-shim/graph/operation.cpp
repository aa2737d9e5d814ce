#include "graph/operation.h"

#include "devices/devices.h"
#include "devices/failures.h"
#include "devices/handles.h"
#include "graph/graph.h"

namespace cu2cl::graph {
namespace {

using runtime::addressOf;
using runtime::require;

runtime::Rows startOf(const cudaMemsetParams& rows) { return {addressOf(rows.dst), rows.pitch}; }

runtime::Area areaOf(const cudaMemsetParams& rows) {
  require(rows.elementSize == 1 || rows.elementSize == 2 || rows.elementSize == 4);
  require(addressOf(rows.dst) % rows.elementSize == 0 && rows.width <= SIZE_MAX / rows.elementSize);
  const runtime::Area area = {rows.width * rows.elementSize, rows.height};
  require(area.height <= 1 || (area.width <= rows.pitch && rows.pitch % rows.elementSize == 0));
  return area;
}

void keep(auto& /*operation*/) {}

void keep(Kernel& kernel) {
  runtime::checkLaunch(kernel.stub, kernel.shape, kernel.arguments, runtime::currentContext());
  if (!kernel.values) kernel.keepArguments();
}

void keep(Copy& copy) {
  runtime::checkCopy(copy.box);
  copy.readInStreamOrder();
}

void keep(Fill& fill) { runtime::checkFill(startOf(fill.rows), areaOf(fill.rows)); }

void keep(HostCall& host) { require(host.call.fn != nullptr); }

void keep(EventRecord& record) { runtime::eventOf(record.event); }

void keep(EventWait& wait) { runtime::eventOf(wait.event); }

unsigned valueOf(const Block& condition, runtime::Stream& stream) {
  unsigned value = 0;
  runtime::copy(stream, {addressOf(&value)}, {addressOf(condition.pointer())}, {sizeof value}, cudaMemcpyDeviceToHost,
                runtime::Call::Synchronous);
  return value;
}

}  // namespace

void Kernel::keepArguments(void** extra) {
  values = std::make_shared<runtime::KernelArguments>(runtime::registry().kernelAt(stub).declared(), arguments, extra);
  arguments = values->addresses();
}

void Kernel::prepare() const {
  runtime::Context& context = runtime::currentContext();
  if (context.ordinal() == ordinal) runtime::prepareKernel(stub, context);
}

void Kernel::run(runtime::Stream& stream) const {
  if (stream.context().ordinal() == ordinal) return runtime::launch(stub, shape, arguments, stream);
  // A graph may hold kernels of several devices, whose queues cannot wait for each other.
  stream.context().synchronize(stream);
  runtime::Stream& own = *runtime::deviceAt(ordinal).context().streams().legacy();
  runtime::launch(stub, shape, arguments, own);
  own.context().synchronize(own);
}

void Copy::readInStreamOrder() {
  const bool fromPageable = !runtime::addressSpace().containing(addressOf(box.srcPtr.ptr));
  call = fromPageable ? runtime::Call::Synchronous : runtime::Call::Asynchronous;
}

void Fill::run(runtime::Stream& stream) const {
  runtime::fill(stream, startOf(rows), areaOf(rows), {rows.value, rows.elementSize});
}

void HostCall::run(runtime::Stream& stream) const {
  runtime::callInOrder(stream, [call = call](cudaError_t status) {
    if (status == cudaSuccess) call.fn(call.userData);
  });
}

void EventRecord::run(runtime::Stream& stream) const {
  const std::shared_ptr<runtime::Event> found = runtime::eventOf(event);
  require(&found->context() == &stream.context(), cudaErrorInvalidResourceHandle);
  found->record(stream);
}

void EventWait::run(runtime::Stream& stream) const {
  const std::shared_ptr<runtime::Event> found = runtime::eventOf(event);
  if (&found->context() == &stream.context()) return stream.waitFor(found->marker());
  // A queue cannot wait for an event of another OpenCL context, but a thread can.
  stream.callOnHost([marker = found->marker()] { runtime::statusOf([&] { marker.wait(); }); });
}

void Child::run(runtime::Stream& stream) const { graph->run(stream); }

void Conditional::run(runtime::Stream& stream) const {
  if (type == cudaGraphCondTypeWhile) {
    while (valueOf(*condition, stream) != 0) bodies.front()->run(stream);
    return;
  }
  const unsigned value = valueOf(*condition, stream);
  const std::size_t chosen = type == cudaGraphCondTypeSwitch ? value : unsigned{value == 0};
  if (chosen < bodies.size()) bodies[chosen]->run(stream);
}

cudaGraphNodeType typeOf(const Operation& operation) {
  return std::visit([]<class Kind>(const Kind&) { return Kind::kType; }, operation);
}

std::span<std::shared_ptr<Graph>> graphsIn(Operation& operation) {
  if (auto* child = std::get_if<Child>(&operation)) return {&child->graph, 1};
  if (auto* conditional = std::get_if<Conditional>(&operation)) return conditional->bodies;
  return {};
}

void inheritAttributes(Operation& fresh, const Operation& old) {
  auto* after = std::get_if<Kernel>(&fresh);
  const auto* before = std::get_if<Kernel>(&old);
  if (after && before) after->shape.isCooperative = before->shape.isCooperative;
}

Operation kept(Operation operation) {
  std::visit([](auto& kind) { keep(kind); }, operation);
  return operation;
}

}  // namespace cu2cl::graph
