#include "dispatch/fallback.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/core/PhiloxRNGEngine.h>
#include <torch/library.h>

#include "cuda/generator.h"
#include "dispatch/arguments.h"
#include "dispatch/copy.h"
#include "dispatch/fallback_report.h"
#include "dispatch/host_tensors.h"

namespace cu2cl::pytorch {
namespace {

bool isPyTorchs(const c10::FunctionSchema& schema) { return schema.name().starts_with("aten::"); }

/// Schemas do not tell of all writes: batch norm's hides that to its running statistics, and a library's may hide any.
bool mayWrite(const c10::FunctionSchema& schema, const c10::Argument& argument) {
  return isDeclaredWritten(argument) || argument.name().starts_with("running_") || argument.name() == "noise" ||
         !isPyTorchs(schema);
}

bool takesGenerator(const c10::Argument& argument) {
  const c10::OptionalTypePtr optional = argument.type()->cast<c10::OptionalType>();
  return (optional ? optional->getElementType() : argument.type())->kind() == c10::TypeKind::GeneratorType;
}

/// It is seeded from the next place in the CUDA generator's sequence. So that generator's state decides the numbers,
/// and the CPU's own is left alone.
at::Generator hostGeneratorFor(const std::optional<at::Generator>& given) {
  const auto [seed, offset] = reservePhiloxSteps(given, 1);
  return at::detail::createCPUGenerator(at::Philox4_32(seed, 0, offset)());
}

c10::IValue hostArgumentFor(const c10::FunctionSchema& schema, const c10::Argument& argument, const c10::IValue& value,
                            HostTensors& tensors) {
  if (takesGenerator(argument)) return hostGeneratorFor(value.toOptional<at::Generator>());
  if (value.isDevice()) return c10::Device(c10::kCPU);
  const HostTensors::Use use{.reads = !argument.is_out() || !isPyTorchs(schema), .writes = mayWrite(schema, argument)};
  return replaceTensors(value, [&](const at::Tensor& tensor) { return tensors.standInFor(tensor, use); });
}

void checkResult(const c10::FunctionSchema& schema, const at::Tensor& result) {
  TORCH_CHECK_NOT_IMPLEMENTED(!result.is_quantized() && !result.is_nested() && !result.is_mkldnn(), schema.name(),
                              " gives a kind of tensor that cu2cl's CUDA device does not have");
}

template <c10::DispatchKey kCpuKey>
void runAsItIs(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  op.redispatchBoxed(c10::DispatchKeySet(kCpuKey), stack);
}

torch::CppFunction hostKernel() { return torch::CppFunction::makeFromBoxedFunction<runOnHost>(); }

/// A fallback would come after PyTorch's generic code, which takes tensors for dense.
void sendRestToHost(torch::Library& library, c10::DispatchKey cpuKey, c10::DispatchKey cudaKey) {
  c10::Dispatcher& dispatcher = c10::Dispatcher::singleton();
  for (const c10::OperatorName& name : dispatcher.getAllOpNames()) {
    const c10::OperatorHandle op = *dispatcher.findOp(name);
    if (name.name.starts_with("aten::") && op.hasKernelForDispatchKey(cpuKey) && !op.hasKernelForDispatchKey(cudaKey))
      library.impl(c10::toString(name).c_str(), hostKernel());
  }
}

template <c10::DispatchKey kCpuKey>
void shareKernels(torch::Library& library, std::initializer_list<const char*> names) {
  for (const char* name : names) library.impl(name, torch::CppFunction::makeFromBoxedFunction<runAsItIs<kCpuKey>>());
}

}  // namespace

void runOnHost(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const c10::FunctionSchema& schema = op.schema();
  const Arguments arguments = argumentsOf(schema, *stack);
  const c10::Device device = commonDeviceOf(schema, arguments);
  const KernelScope scope(device);
  waitForCurrentStream();
  const FallbackTimer timer(op);

  HostTensors tensors(device);
  torch::jit::Stack hostStack;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    hostStack.push_back(hostArgumentFor(schema, schema.arguments()[i], arguments[i], tensors));
  op.callBoxed(hostStack);
  tensors.writeBack();

  torch::jit::drop(*stack, arguments.size());
  for (const c10::IValue& result : hostStack) {
    stack->push_back(replaceTensors(result, [&](const at::Tensor& tensor) {
      checkResult(schema, tensor);
      return tensors.toDevice(tensor);
    }));
  }
}

TORCH_LIBRARY_IMPL(_, CUDA, library) { library.fallback(hostKernel()); }

// The CPU's kernels for these touch no elements themselves.
TORCH_LIBRARY_IMPL(aten, CUDA, library) {
  shareKernels<c10::DispatchKey::CPU>(library, {"as_strided", "view", "_reshape_alias", "unfold", "view_as_real",
                                                "view_as_complex", "is_set_to", "set_.source_Tensor"});
}

TORCH_LIBRARY_IMPL(aten, SparseCUDA, library) {
  shareKernels<c10::DispatchKey::SparseCPU>(library, {"empty.memory_format",
                                                      "empty_like",
                                                      "_sparse_coo_tensor_with_dims",
                                                      "_sparse_coo_tensor_with_dims_and_tensors",
                                                      "sparse_dim",
                                                      "dense_dim",
                                                      "_dimI",
                                                      "_dimV",
                                                      "_nnz",
                                                      "is_coalesced",
                                                      "_coalesced_",
                                                      "_indices",
                                                      "_values",
                                                      "indices",
                                                      "values",
                                                      "sparse_resize_",
                                                      "sparse_resize_and_clear_",
                                                      "resize_as_sparse_",
                                                      "copy_",
                                                      "copy_sparse_to_sparse_",
                                                      "clone",
                                                      "zero_"});
  sendRestToHost(library, c10::DispatchKey::SparseCPU, c10::DispatchKey::SparseCUDA);
}

TORCH_LIBRARY_IMPL(aten, SparseCsrCUDA, library) {
  shareKernels<c10::DispatchKey::SparseCsrCPU>(
      library, {"empty.memory_format", "empty_like", "sparse_dim", "dense_dim", "_nnz", "crow_indices", "col_indices",
                "ccol_indices", "row_indices", "values", "resize_", "resize_as_sparse_", "copy_", "clone"});
  sendRestToHost(library, c10::DispatchKey::SparseCsrCPU, c10::DispatchKey::SparseCsrCUDA);
}

}  // namespace cu2cl::pytorch
