// Gives PyTorch the operators that have code of their own on the device. Any call that one declines runs on the host.
#pragma once

#include <ATen/core/Tensor.h>
#include <torch/library.h>

#include <functional>

#include "dispatch/arguments.h"
#include "launch/support.h"

namespace cu2cl::pytorch {

using Results = c10::SmallVector<at::Tensor, 3>;

struct Call {
  const c10::FunctionSchema& schema;
  Arguments arguments;  ///< All their tensors are plain.
};

using Operator = std::function<Results(const Call&)>;

/// An argument as a parameter takes it. `None` is an undefined tensor or an empty list.
template <class T>
T unbox(const c10::IValue& value) {
  if constexpr (std::is_same_v<T, at::Tensor> || std::is_same_v<T, at::DimVector>) {
    if (value.isNone()) return {};
  }
  if constexpr (std::is_same_v<T, at::DimVector>) {
    return value.toDimVector();
  } else {
    return value.to<T>();
  }
}

template <class Result, class... Parameters>
Operator boxed(Result (*function)(Parameters...)) {
  return [function](const Call& call) {
    return [&]<std::size_t... kPlaces>(std::index_sequence<kPlaces...>) -> Results {
      return {function(unbox<std::decay_t<Parameters>>(call.arguments[kPlaces])...)};
    }(std::index_sequence_for<Parameters...>());
  };
}

class Registry {
 public:
  /// For all overloads of `name` and `name_` that have this many inputs. The operator must write where each says.
  void addOverloads(const std::string& name, std::size_t inputs, const Operator& op);

  /// It is not called with a tensor that has no elements. The overload that writes to `out` gets a copy of its results.
  void add(const std::string& name, const Operator& op);

  /// The function takes the schema's first arguments.
  template <class Result, class... Parameters>
    requires(!std::is_invocable_v<Result (*)(Parameters...), const Call&>)
  void add(const std::string& name, Result (*function)(Parameters...)) {
    add(name, boxed(function));
  }

  /// Where PyTorch's generic code would otherwise come before the fallback.
  void addOnHost(const std::string& name);

 private:
  void addExactly(const c10::OperatorName& name, const Operator& op);
  std::vector<c10::OperatorHandle> overloadsOf(const std::string& name) const;

  torch::Library library_{torch::Library::IMPL, "aten", c10::DispatchKey::CUDA, __FILE__, __LINE__};
  const std::vector<c10::OperatorName> allNames_ = c10::Dispatcher::singleton().getAllOpNames();
};

/// These are in the files of this folder.
void addConvolutions(Registry& registry);
void addIndexing(Registry& registry);
void addLosses(Registry& registry);
void addNorms(Registry& registry);
void addPointwise(Registry& registry);
void addPooling(Registry& registry);
void addProducts(Registry& registry);
void addRandom(Registry& registry);
void addRearrangements(Registry& registry);
void addReductions(Registry& registry);
void addResampling(Registry& registry);
void addScans(Registry& registry);
void addSoftmax(Registry& registry);
void addSoftmaxOfHalves(Registry& registry);

/// Adds those that suit the device, once. It starts the device.
void registerOperators();

/// Declines unless the defined ones are CUDA tensors of one real type.
void requireReals(std::initializer_list<at::Tensor> tensors);

/// Declines if the program has asked for results that repeat, which sums by atomics do not.
void requireAnyOrder();

}  // namespace cu2cl::pytorch
