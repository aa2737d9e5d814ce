// User objects: the program's own resources, which graphs keep alive.
#include "api/runtime/graphs.h"

using namespace cu2cl::api;
using namespace cu2cl::graph;

namespace {

/// The references that the program holds.
struct Held {
  std::mutex mutex;
  References references;
};

Held& held() {
  static Held& instance = *new Held;
  return instance;
}

/// The caller's pointer lets the destructor run after any lock is given up.
void release(References& references, const std::shared_ptr<UserObject>& object, unsigned count) {
  const auto found = references.find(object);
  require(count > 0 && found != references.end() && count <= found->second);
  if ((found->second -= count) == 0) references.erase(found);
}

std::shared_ptr<UserObject> userObjectOf(cudaUserObject_t handle) { return UserObject::at(handle).shared_from_this(); }

}  // namespace

cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, void* pointer, cudaHostFn_t destroy, unsigned references,
                                 unsigned flags) {
  return enter([&] {
    require(object && destroy && references > 0 && flags == cudaUserObjectNoDestructorSync);
    const auto made = std::make_shared<UserObject>(cudaHostNodeParams{destroy, pointer});
    const std::lock_guard lock(held().mutex);
    held().references[made] = references;
    *object = made->handle();
  });
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) {
  return enter([&] {
    require(count > 0);
    const std::lock_guard lock(held().mutex);
    held().references[userObjectOf(object)] += count;
  });
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t handle, unsigned count) {
  return enterToRelease([&] {
    const std::shared_ptr<UserObject> object = userObjectOf(handle);
    const std::lock_guard lock(held().mutex);
    release(held().references, object, count);
  });
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graphHandle, cudaUserObject_t handle, unsigned count,
                                      unsigned flags) {
  return enter([&] {
    Graph& graph = Graph::at(graphHandle);
    const std::shared_ptr<UserObject> object = userObjectOf(handle);
    require(count > 0 && flags <= cudaGraphUserObjectMove);
    const std::lock_guard lock(held().mutex);
    if (flags == cudaGraphUserObjectMove) release(held().references, object, count);
    graph.userObjects[object] += count;
  });
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count) {
  return enterToRelease([&] { release(Graph::at(graph).userObjects, userObjectOf(object), count); });
}
