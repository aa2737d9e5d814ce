#include "graph/capture.h"

#include <algorithm>
#include <list>
#include <thread>
#include <unordered_set>
#include <utility>

namespace cu2cl::graph {
namespace {

using runtime::require;
using runtime::Stream;

/// The nodes that whatever comes next depends on. They are handles, since the program may destroy nodes meanwhile.
using Frontier = std::vector<cudaGraphNode_t>;

struct Member {
  std::shared_ptr<Stream> stream;
  Frontier frontier;
  std::vector<cudaGraphEdgeData> edges;
};

struct Capture {
  std::uint64_t id;
  cudaStreamCaptureMode mode;
  std::thread::id thread;
  Captured graph;
  std::list<Member> members;  ///< The first began it.
  std::map<std::shared_ptr<runtime::Event>, Frontier> events;
  bool isSpoilt = false;

  Member* memberFor(const Stream& stream) {
    const auto found = std::ranges::find(members, &stream, [](const Member& member) { return member.stream.get(); });
    return found == members.end() ? nullptr : &*found;
  }

  Nodes nodesOf(const Frontier& frontier) const {
    return Graph::at(graph.handle).nodesAt(frontier.data(), frontier.size());
  }
};

struct Captures {
  std::mutex mutex;
  std::list<Capture> all;
  std::uint64_t latestId = 0;
};

Captures& captures() {
  static Captures& instance = *new Captures;
  return instance;
}

thread_local cudaStreamCaptureMode threadMode = cudaStreamCaptureModeGlobal;

// All of these need the mutex.

Capture* captureOf(const Stream& stream) {
  const auto found = std::ranges::find_if(captures().all, [&](Capture& capture) { return capture.memberFor(stream); });
  return found == captures().all.end() ? nullptr : &*found;
}

Capture* captureOf(const std::shared_ptr<runtime::Event>& event) {
  const auto holds = [&](const Capture& capture) { return capture.events.contains(event); };
  const auto found = std::ranges::find_if(captures().all, holds);
  return found == captures().all.end() ? nullptr : &*found;
}

void spoilAll(const std::function<bool(Capture&)>& isInTheWay, cudaError_t error) {
  bool any = false;
  for (Capture& capture : captures().all) {
    if (isInTheWay(capture)) any = capture.isSpoilt = true;
  }
  require(!any, error);
}

[[noreturn]] void spoil(Capture& capture, cudaError_t error) {
  capture.isSpoilt = true;
  throw runtime::Error{error};
}

/// The legacy stream waits for every blocking stream, which it cannot do for one that is capturing.
bool wouldWaitFor(const Stream& stream, const Capture& capture) {
  return &stream == stream.context().streams().legacy().get() &&
         std::ranges::any_of(capture.members, [&](const Member& member) {
           return &member.stream->context() == &stream.context() && member.stream->isBlocking();
         });
}

/// The capture that work given to the stream goes into, if any.
Capture* usableCaptureOf(const Stream& stream) {
  spoilAll([&](const Capture& capture) { return wouldWaitFor(stream, capture); }, cudaErrorStreamCaptureImplicit);
  Capture* capture = captureOf(stream);
  require(!capture || !capture->isSpoilt, cudaErrorStreamCaptureInvalidated);
  return capture;
}

void merge(Frontier& frontier, std::span<const cudaGraphNode_t> more) {
  for (cudaGraphNode_t node : more) {
    if (std::ranges::count(frontier, node) == 0) frontier.push_back(node);
  }
}

/// Whether the work of every other stream comes before the end of the first.
bool isJoined(const Capture& capture) {
  Nodes ancestors = capture.nodesOf(capture.members.front().frontier);
  std::unordered_set<Node*> seen(ancestors.begin(), ancestors.end());
  for (std::size_t i = 0; i < ancestors.size(); ++i) {
    for (Node* next : ancestors[i]->dependencies) {
      if (seen.insert(next).second) ancestors.push_back(next);
    }
  }
  return std::ranges::all_of(capture.members, [&](const Member& member) {
    return std::ranges::all_of(capture.nodesOf(member.frontier), [&](Node* node) { return seen.contains(node); });
  });
}

Capture takeOut(const Capture* capture) {
  const auto found = std::ranges::find(captures().all, capture, [](const Capture& each) { return &each; });
  Capture taken = std::move(*found);
  captures().all.erase(found);
  --capturesUnderWay;
  return taken;
}

}  // namespace

bool record(Stream& stream, const AddNode& add) {
  if (capturesUnderWay == 0) return false;
  const std::lock_guard lock(captures().mutex);
  Capture* capture = usableCaptureOf(stream);
  if (!capture) return false;
  Frontier& frontier = capture->memberFor(stream)->frontier;
  capture->isSpoilt = true;
  frontier = {add(Graph::at(capture->graph.handle), capture->nodesOf(frontier)).handle()};
  capture->isSpoilt = false;
  return true;
}

void recordOnly(Stream& stream, const Operation& operation) {
  const auto add = [&](Graph& graph, const Nodes& after) -> Node& { return graph.add(operation, after); };
  require(record(stream, add), cudaErrorIllegalState);
}

bool recordFork(Stream& stream, const std::shared_ptr<runtime::Event>& event) {
  if (capturesUnderWay == 0) return false;
  const std::lock_guard lock(captures().mutex);
  Capture* capture = usableCaptureOf(stream);
  if (Capture* earlier = captureOf(event)) earlier->events.erase(event);
  if (!capture) return false;
  capture->events[event] = capture->memberFor(stream)->frontier;
  event->isCaptured = true;
  return true;
}

bool recordJoin(const std::shared_ptr<Stream>& stream, const std::shared_ptr<runtime::Event>& event) {
  if (capturesUnderWay == 0 && !event->isCaptured) return false;
  const std::lock_guard lock(captures().mutex);
  Capture* waiting = usableCaptureOf(*stream);
  Capture* awaited = captureOf(event);
  if (!awaited) {
    require(!event->isCaptured);
    if (waiting && event->marker()) spoil(*waiting, cudaErrorStreamCaptureIsolation);
    return waiting != nullptr;
  }
  if (waiting && waiting != awaited) {
    waiting->isSpoilt = true;
    spoil(*awaited, cudaErrorStreamCaptureMerge);
  }
  require(!awaited->isSpoilt, cudaErrorStreamCaptureInvalidated);
  if (stream == stream->context().streams().legacy()) spoil(*awaited, cudaErrorStreamCaptureImplicit);
  if (!waiting) awaited->members.push_back({stream});
  merge(awaited->memberFor(*stream)->frontier, awaited->events[event]);
  return true;
}

void forbidInCapture(Stream& stream) {
  if (capturesUnderWay == 0) return;
  const std::lock_guard lock(captures().mutex);
  if (Capture* capture = captureOf(stream)) spoil(*capture, cudaErrorStreamCaptureUnsupported);
  usableCaptureOf(stream);
}

void forbidInCapture(const runtime::Context& context) {
  if (capturesUnderWay == 0) return;
  const std::lock_guard lock(captures().mutex);
  const auto isInContext = [&](const Member& member) { return &member.stream->context() == &context; };
  spoilAll([&](const Capture& capture) { return std::ranges::any_of(capture.members, isInContext); },
           cudaErrorStreamCaptureUnsupported);
}

void forbidInCapture(const std::shared_ptr<runtime::Event>& event) {
  if (!event->isCaptured) return;
  const std::lock_guard lock(captures().mutex);
  if (Capture* capture = captureOf(event)) spoil(*capture, cudaErrorCapturedEvent);
  throw runtime::Error{cudaErrorInvalidValue};
}

void forbidUnsafeCall() {
  if (capturesUnderWay == 0 || threadMode == cudaStreamCaptureModeRelaxed) return;
  const std::lock_guard lock(captures().mutex);
  const auto forbids = [](const Capture& capture) {
    if (capture.thread == std::this_thread::get_id()) return capture.mode != cudaStreamCaptureModeRelaxed;
    return capture.mode == cudaStreamCaptureModeGlobal && threadMode == cudaStreamCaptureModeGlobal;
  };
  spoilAll(forbids, cudaErrorStreamCaptureUnsupported);
}

void beginCapture(const std::shared_ptr<Stream>& stream, cudaStreamCaptureMode mode, Graph* target,
                  const Nodes& dependencies) {
  require(static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed);
  require(stream != stream->context().streams().legacy(), cudaErrorStreamCaptureUnsupported);
  const std::shared_ptr<Graph> made = target ? nullptr : std::make_shared<Graph>();
  Member first{stream};
  for (const Node* node : dependencies) first.frontier.push_back(node->handle());

  const std::lock_guard lock(captures().mutex);
  require(!captureOf(*stream), cudaErrorIllegalState);
  const Captured graph = {target ? target->handle() : made->handle(), made};
  captures().all.push_back({++captures().latestId, mode, std::this_thread::get_id(), graph, {first}});
  ++capturesUnderWay;
}

Captured endCapture(Stream& stream) {
  std::unique_lock lock(captures().mutex);
  Capture* open = captureOf(stream);
  require(open != nullptr, cudaErrorIllegalState);
  if (open->members.front().stream.get() != &stream) spoil(*open, cudaErrorStreamCaptureUnmatched);
  const Capture ended = takeOut(open);
  lock.unlock();
  require(ended.mode == cudaStreamCaptureModeRelaxed || ended.thread == std::this_thread::get_id(),
          cudaErrorStreamCaptureWrongThread);
  require(!ended.isSpoilt, cudaErrorStreamCaptureInvalidated);
  require(isJoined(ended), cudaErrorStreamCaptureUnjoined);
  return ended.graph;
}

CaptureInfo captureInfoOf(Stream& stream) {
  if (capturesUnderWay == 0) return {};
  const std::lock_guard lock(captures().mutex);
  require(std::ranges::none_of(captures().all, [&](const Capture& capture) { return wouldWaitFor(stream, capture); }),
          cudaErrorStreamCaptureImplicit);
  Capture* capture = captureOf(stream);
  if (!capture) return {};
  if (capture->isSpoilt) return {cudaStreamCaptureStatusInvalidated};
  Member& member = *capture->memberFor(stream);
  member.edges.resize(member.frontier.size());
  return {cudaStreamCaptureStatusActive, capture->id, capture->graph.handle, member.frontier, member.edges.data()};
}

void changeDependencies(Stream& stream, const cudaGraphNode_t* handles, std::size_t count, bool replaces) {
  const std::lock_guard lock(captures().mutex);
  Capture* capture = usableCaptureOf(stream);
  require(capture != nullptr, cudaErrorIllegalState);
  Graph::at(capture->graph.handle).nodesAt(handles, count);
  // The handles may be those that `captureInfoOf` gave out.
  Frontier& frontier = capture->memberFor(stream)->frontier;
  Frontier changed = replaces ? Frontier() : frontier;
  merge(changed, {handles, count});
  frontier = std::move(changed);
}

cudaStreamCaptureMode exchangeThreadMode(cudaStreamCaptureMode mode) {
  require(static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed);
  return std::exchange(threadMode, mode);
}

void abandonCapture(const Stream& stream) {
  if (capturesUnderWay == 0) return;
  std::optional<Capture> ended;  // It ends after the lock.
  const std::lock_guard lock(captures().mutex);
  const Capture* capture = captureOf(stream);
  if (capture && capture->members.front().stream.get() == &stream) ended = takeOut(capture);
}

}  // namespace cu2cl::graph
