#include "operators/registry.h"

#include <ATen/native/Resize.h>

#include <algorithm>

#include "cuda/devices.h"
#include "dispatch/fallback.h"

namespace cu2cl::pytorch {
namespace {

class OperatorKernel final : public c10::OperatorKernel {
 public:
  explicit OperatorKernel(Operator op) : op_(std::move(op)) {}

  void operator()(const c10::OperatorHandle& handle, c10::DispatchKeySet, torch::jit::Stack* stack) const {
    const Call call{handle.schema(), argumentsOf(handle.schema(), *stack)};
    std::optional<Results> results = tryCall(call);
    if (!results) return runOnHost(handle, stack);
    torch::jit::drop(*stack, call.arguments.size());
    for (at::Tensor& result : *results) stack->emplace_back(std::move(result));
  }

 private:
  std::optional<Results> tryCall(const Call& call) const try {
    const KernelScope scope(commonDeviceOf(call.schema, call.arguments));
    for (const c10::IValue& argument : call.arguments) {
      forEachTensor(argument, [](const at::Tensor& tensor) { require(isPlain(tensor)); });
      require(!argument.isComplexDouble());
    }
    return op_(call);
  } catch (const Declined&) {
    return std::nullopt;
  }

  Operator op_;
};

std::size_t countInputs(const c10::FunctionSchema& schema) {
  return schema.arguments().size() - std::ranges::count_if(schema.arguments(), &c10::Argument::is_out);
}

bool isOutVariant(const c10::FunctionSchema& schema, const c10::FunctionSchema& functional) {
  const std::size_t inputs = functional.arguments().size();
  const auto isAlike = [](const c10::Argument& a, const c10::Argument& b) {
    return a.name() == b.name() && *a.type() == *b.type() && !a.name().starts_with("running_");
  };
  return countInputs(schema) == inputs && schema.arguments().size() == inputs + functional.returns().size() &&
         std::equal(functional.arguments().begin(), functional.arguments().end(), schema.arguments().begin(), isAlike);
}

Results callWithElements(const Operator& op, const Call& call) {
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const c10::Argument& argument = call.schema.arguments()[i];
    // These may be placeholders.
    if (argument.is_out() || argument.name().starts_with("save_") || argument.name() == "buffer") continue;
    if (call.arguments[i].isTensor())
      forEachTensor(call.arguments[i], [](const at::Tensor& tensor) { require(tensor.numel() > 0); });
  }
  return op(call);
}

Results callIntoOuts(const Operator& op, const Call& call) {
  const Results results = callWithElements(op, call);
  Results outs;
  for (const c10::IValue& out : call.arguments.slice(countInputs(call.schema))) outs.push_back(out.toTensor());
  for (std::size_t i = 0; i < outs.size(); ++i) require(results[i].defined() && results[i].dtype() == outs[i].dtype());
  for (std::size_t i = 0; i < outs.size(); ++i) {
    at::native::resize_output(outs[i], results[i].sizes());
    outs[i].copy_(results[i]);
  }
  return outs;
}

void addForGpu(Registry& registry) {
  for (const auto add : {addConvolutions, addIndexing, addLosses, addNorms, addPointwise, addPooling, addProducts,
                         addRearrangements, addReductions, addResampling, addScans, addSoftmax})
    add(registry);
}

/// PyTorch's own kernels are the faster there.
void addForHost(Registry& registry) {
  for (const char* name : {"_convolution", "convolution_backward", "native_group_norm", "native_layer_norm",
                           "silu_backward", "mish_backward"})
    registry.addOnHost(name);
  addSoftmaxOfHalves(registry);
}

}  // namespace

void Registry::addOverloads(const std::string& name, std::size_t inputs, const Operator& op) {
  for (const std::string& variant : {name, name + '_'}) {
    for (const c10::OperatorHandle& overload : overloadsOf(variant)) {
      // Autograd works on the parts of such an operator, as long as no device has a kernel for the whole.
      const bool isComposite = overload.hasKernelForDispatchKey(c10::DispatchKey::CompositeImplicitAutograd) &&
                               !overload.hasKernelForDispatchKey(c10::DispatchKey::CPU);
      if (!isComposite && countInputs(overload.schema()) == inputs) addExactly(overload.operator_name(), op);
    }
  }
}

void Registry::add(const std::string& name, const Operator& op) {
  const std::string base = name.substr(0, name.find('.'));
  const std::string overload = base == name ? "" : name.substr(base.size() + 1);
  const auto handle = c10::Dispatcher::singleton().findSchemaOrThrow(("aten::" + base).c_str(), overload.c_str());
  addExactly(handle.operator_name(), std::bind_front(callWithElements, op));
  if (handle.schema().is_mutable()) return;
  for (const c10::OperatorHandle& other : overloadsOf(base)) {
    if (isOutVariant(other.schema(), handle.schema()))
      addExactly(other.operator_name(), std::bind_front(callIntoOuts, op));
  }
}

void Registry::addOnHost(const std::string& name) {
  library_.impl(name.c_str(), torch::CppFunction::makeFromBoxedFunction<runOnHost>());
}

void Registry::addExactly(const c10::OperatorName& name, const Operator& op) {
  library_.impl(c10::toString(name).c_str(),
                torch::CppFunction::makeFromBoxedFunctor(std::make_unique<OperatorKernel>(op)));
}

std::vector<c10::OperatorHandle> Registry::overloadsOf(const std::string& name) const {
  const std::string qualified = "aten::" + name;
  std::vector<c10::OperatorHandle> overloads;
  for (const c10::OperatorName& other : allNames_) {
    if (other.name == qualified) overloads.push_back(*c10::Dispatcher::singleton().findSchema(other));
  }
  return overloads;
}

void registerOperators() {
  // They stay for as long as the process.
  [[maybe_unused]] static const Registry* const kRegistry = [] {
    auto* registry = new Registry;
    addRandom(*registry);
    // Its generic code wants a kernel of the tensor's own device.
    registry->addOnHost("mode.values");
    if (deviceIsHost()) {
      addForHost(*registry);
    } else {
      addForGpu(*registry);
    }
    return registry;
  }();
}

void requireReals(std::initializer_list<at::Tensor> tensors) {
  const at::Tensor& first = *tensors.begin();
  for (const at::Tensor& tensor : tensors)
    require(!tensor.defined() || (tensor.is_cuda() && tensor.is_floating_point() && tensor.dtype() == first.dtype()));
}

void requireAnyOrder() { require(!at::globalContext().deterministicAlgorithms()); }

}  // namespace cu2cl::pytorch
