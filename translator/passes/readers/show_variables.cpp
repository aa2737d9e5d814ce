#include "ir/builder.h"
#include "passes/passes.h"

namespace cu2cl::passes {
namespace {

using namespace ir;

Stmt* declareIndex(const Builder& build, Variable* variable, const char* primitive, Primitive kind) {
  std::vector<Expr*> parts;
  for (const int axis : {0, 1, 2})
    parts.push_back(build.cast(build.u32(), build.callPrimitive(primitive, kind, build.u64(), {build.integer(axis)})));
  return build.declare(variable, build.aggregate(variable->type, std::move(parts)));
}

/// A driver turns a shared variable into an argument, of which the debugger is not told.
Stmt* declarePointerTo(const Builder& build, Variable& shared) {
  Expr* address = shared.type->isArray() ? build.firstElement(build.use(&shared)) : build.addressOf(build.use(&shared));
  Variable* pointer = build.variable(shared.name, address->type);
  shared.name += "_storage";
  return build.declare(pointer, address);
}

}  // namespace

void showVariables(Module& module) {
  if (!module.isForDebugger || module.audience != Audience::Driver) return;
  const Builder build(module);
  const Type* word = build.u32();
  const Type* triple = build.recordType(module.add(Record{
      .name = "indices", .fields = {{"x", word, 0}, {"y", word, 4}, {"z", word, 8}}, .size = 12, .alignment = 4}));
  for (Function* kernel : module.kernels) {
    Block body = {declareIndex(build, build.variable("threadIdx", triple), "get_local_id", Primitive::ThreadIndex),
                  declareIndex(build, build.variable("blockIdx", triple), "get_group_id", Primitive::Pure)};
    for (Stmt* stmt : kernel->body) {
      body.push_back(stmt);
      if (stmt->variable && stmt->variable->storage == Storage::Shared)
        body.push_back(declarePointerTo(build, *stmt->variable));
    }
    kernel->body = std::move(body);
  }
}

}  // namespace cu2cl::passes
