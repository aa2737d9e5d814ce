#include "fixture.h"

#include <stdexcept>

#include "ir/text.h"
#include "ir/validate.h"
#include "ir/walk.h"

namespace cu2cl::test {
namespace {

/// On one line, so that a test's own lines keep their numbers.
constexpr const char* kPrimitives =
    "(primitive use void effect) (primitive next i32 effect) (primitive sqrt f32 pure) "
    "(primitive get_local_id u64 thread_index) (primitive atomic_add i32 atomic) "
    "(primitive cu_syncthreads void barrier) (primitive cu_address u64 pure) "
    "(primitive cu_has_generic_space bool pure) (primitive cu_as_generic (ptr void generic) pure) "
    "(primitive cu_is_shared bool pure) (primitive cu_as_shared (ptr void shared) pure) "
    "(primitive cu_is_private bool pure) (primitive cu_as_private (ptr void private) pure) "
    "(primitive __builtin_memcpy void effect) ";

}  // namespace

void read(const std::string& text, ir::Module& module) {
  if (llvm::Error error = ir::parseText(kPrimitives + text, module)) {
    throw std::runtime_error(llvm::toString(std::move(error)));
  }
}

std::string normalized(const std::string& text) {
  ir::Module module;
  read(text, module);
  return ir::toText(module);
}

std::string firstViolation(const ir::Module& module, bool spacesInferred) {
  for (const ir::Function* function : ir::functionsOf(module)) {
    if (const auto violation = ir::validate(*function, spacesInferred)) return violation->message;
  }
  return "";
}

ir::Function& functionNamed(const ir::Module& module, const std::string& name) {
  for (ir::Function* function : ir::functionsOf(module)) {
    if (function->name == name) return *function;
  }
  throw std::runtime_error("no kernel reaches '" + name + "'");
}

std::string kernelWith(const std::string& statements) {
  return "(kernel k void ((b bool) (i i32) (j i32) (u u32) (f f32) (d f64) (p (ptr i32 global))) " + statements + ")";
}

}  // namespace cu2cl::test
