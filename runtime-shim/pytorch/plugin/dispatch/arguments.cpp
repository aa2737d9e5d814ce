#include "dispatch/arguments.h"

#include <c10/cuda/CUDAFunctions.h>

#include <algorithm>
#include <string_view>

namespace cu2cl::pytorch {
namespace {

/// The arguments that PyTorch's CUDA kernels also take from the CPU.
constexpr std::pair<std::string_view, std::string_view> kAnyDevice[] = {
    {"aten::index", "indices"},
    {"aten::_index_put_impl_", "indices"},
    {"aten::_ctc_loss", "targets"},
    {"aten::_ctc_loss", "input_lengths"},
    {"aten::_ctc_loss", "target_lengths"},
    {"aten::_ctc_loss_backward", "targets"},
    {"aten::_ctc_loss_backward", "input_lengths"},
    {"aten::_ctc_loss_backward", "target_lengths"},
};

bool mayBeOnCpu(const c10::FunctionSchema& schema, const c10::Argument& argument, const at::Tensor& tensor) {
  if (tensor.dim() == 0 && !isDeclaredWritten(argument)) return true;
  const std::pair<std::string_view, std::string_view> name(schema.name(), argument.name());
  return std::ranges::count(kAnyDevice, name) > 0;
}

std::optional<c10::Device> firstCudaDevice(Arguments arguments) {
  std::optional<c10::Device> device;
  for (const c10::IValue& value : arguments) {
    if (value.isDevice() && value.toDevice().is_cuda() && value.toDevice().has_index()) device = value.toDevice();
    forEachTensor(value, [&](const at::Tensor& tensor) {
      if (tensor.is_cuda() && !device) device = tensor.device();
    });
    if (device) break;
  }
  return device;
}

}  // namespace

Arguments argumentsOf(const c10::FunctionSchema& schema, const torch::jit::Stack& stack) {
  return torch::jit::last(stack, schema.arguments().size());
}

void forEachTensor(const c10::IValue& value, c10::function_ref<void(const at::Tensor&)> visit) {
  if (value.isTensor() && value.toTensor().defined()) visit(value.toTensor());
  if (!value.isList()) return;
  for (const c10::IValue& element : value.toListRef()) forEachTensor(element, visit);
}

c10::IValue replaceTensors(const c10::IValue& value, c10::function_ref<at::Tensor(const at::Tensor&)> replace) {
  if (value.isTensor() && value.toTensor().defined()) return replace(value.toTensor());
  if (!value.isList() || value.isIntList()) return value;
  c10::impl::GenericList list(value.toList().elementType());
  for (const c10::IValue& element : value.toListRef()) list.push_back(replaceTensors(element, replace));
  return list;
}

bool isDeclaredWritten(const c10::Argument& argument) {
  const c10::AliasInfo* alias = argument.alias_info();
  if (alias == nullptr) return false;
  return alias->isWrite() || std::ranges::any_of(alias->containedTypes(), &c10::AliasInfo::isWrite);
}

c10::Device commonDeviceOf(const c10::FunctionSchema& schema, Arguments arguments) {
  const std::optional<c10::Device> first = firstCudaDevice(arguments);
  const c10::Device device = first ? *first : c10::Device(c10::kCUDA, c10::cuda::current_device());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const c10::Argument& argument = schema.arguments()[i];
    forEachTensor(arguments[i], [&](const at::Tensor& tensor) {
      TORCH_CHECK(tensor.device() == device || (tensor.is_cpu() && mayBeOnCpu(schema, argument, tensor)),
                  "Expected all tensors to be on the same device, but found at least two devices, ", device, " and ",
                  tensor.device(), "! (when checking argument '", argument.name(), "' of ", schema.name(), ")");
    });
  }
  return device;
}

}  // namespace cu2cl::pytorch
