// Dynamic parallelism: launches, and calls of the runtime API, in device code.
#include <llvm/Support/MathExtras.h>

#include "frontend/calls.h"
#include "frontend/names.h"
#include "host/keys.h"
#include "ir/thread_state.h"
#include "parse/annotations.h"

namespace cu2cl::frontend {

using namespace clang;

constexpr unsigned kMostThreadsPerBlock = 1024;
constexpr unsigned kInvalidConfiguration = 9;  // As `cudaError_t` has it.

/// The configuration and the arguments go to the host as bytes, each from the start of a 64-bit word.
void CallLowering::lowerLaunch(const BinaryOperator& launch) {
  const auto* call = dyn_cast<CallExpr>(launch.getLHS()->IgnoreImplicit());
  const FunctionDecl* kernel = call != nullptr ? call->getDirectCallee() : nullptr;
  if (kernel == nullptr) throw Unsupported("device code cannot launch a kernel through a pointer");
  if (!kernel->isDefined() && !owner_.symbols().canImport(*kernel))
    throw Unsupported("the kernel '" + displayName(*kernel) + "' is not defined in this file");
  if (!kernel->isDefined()) owner_.symbols().importKernel(*kernel);

  std::vector<const Expr*> sources;
  for (const CallExpr* part : {cast<const CallExpr>(launch.getRHS()->IgnoreImplicit()), call})
    llvm::append_range(sources, part->arguments());
  const std::vector<ir::Expr*> values = sequencer_.inOrder(argumentsOf(sources));
  std::vector<ir::Expr*> objects;
  std::int64_t count = 0;
  const auto wordsIn = [](const ir::Expr* object) { return llvm::divideCeil(object->type->size(), 8); };
  for (const auto [source, value] : llvm::zip_equal(sources, values)) {
    ir::Expr* kept = sequencer_.temporary(value->type, "argument", value);
    count += wordsIn(objects.emplace_back(Types::passesByAddress(source->getType()) ? build_.deref(kept) : kept));
  }

  const ir::Expr* words = sequencer_.temporary(build_.arrayOf(build_.u64(), count), "launch");
  std::int64_t next = 0;
  for (ir::Expr* object : objects) {
    ir::Expr* word = build_.addressOf(build_.index(build_.clone(words), build_.integer(next)));
    sequencer_.emitEffects(build_.copyBytes(word, build_.addressOf(object), object->type->size()));
    next += wordsIn(object);
  }
  const auto firstWord = [&] { return build_.firstElement(build_.clone(words)); };
  const unsigned declared = parse::launchBounds(*kernel).maxThreads;
  const unsigned bound = declared != 0 ? declared : kMostThreadsPerBlock;
  ir::Expr* isBad = build_.callPrimitive("cu_is_bad_launch", ir::Primitive::Effect, build_.boolType(),
                                         {firstWord(), build_.integer(build_.u32(), bound)});
  ir::Expr* lastError = build_.deref(
      build_.callPrimitive(ir::kLastError, ir::Primitive::ThreadIndex, build_.pointerTo(build_.u32()), {}));
  ir::Expr* record =
      build_.callPrimitive("cu_launch", ir::Primitive::Effect, build_.voidType(),
                           {service(ir::Storage::Output), build_.string(host::kernelKey(owner_.source(), *kernel)),
                            build_.integer(count), firstWord()});
  sequencer_.emit(build_.branch(isBad, {build_.store(lastError, build_.integer(build_.u32(), kInvalidConfiguration))},
                                {build_.evaluate(record)}));
}

const FunctionDecl* CallLowering::deviceFormOf(const FunctionDecl& callee) {
  if (callee.getIdentifier() == nullptr || !callee.getName().starts_with("cuda") || owner_.runsOnDevice(callee))
    return &callee;
  if (callee.getName() == "cudaDeviceSynchronize" && parse::executionSpace(frame_.decl) != parse::ExecutionSpace::Both)
    throw Unsupported("a kernel cannot wait for its children, as since CUDA 12: launch into cudaStreamTailLaunch");
  const auto* forms = context_.getTranslationUnitDecl()
                          ->lookup(&context_.Idents.get("__cu2cl_device_runtime"))
                          .find_first<NamespaceDecl>();
  const auto* form = forms != nullptr ? forms->lookup(callee.getDeclName()).find_first<FunctionDecl>() : nullptr;
  return form != nullptr && form->getNumParams() == callee.getNumParams() ? form : &callee;
}

}  // namespace cu2cl::frontend
