// Operators on single elements.
#include <ATen/Dispatch.h>
#include <ATen/ExpandUtils.h>
#include <ATen/TensorIterator.h>
#include <ATen/native/TypeProperties.h>
#include <ATen/ops/scalar_tensor.h>

#include "launch/elementwise.h"
#include "operators/registry.h"

namespace cu2cl::pytorch {
namespace {

using at::Tensor;

/// The types that an operator takes, and the type of its result.
enum class Types {
  Any,         ///< That to which the inputs promote.
  Numbers,     ///< The same, but not `bool`.
  ToReal,      ///< Integers promote to the default real type.
  OneReal,     ///< All tensors have one real type.
  Comparison,  ///< The inputs are rounded to their common type, and the result is `bool`.
};

/// With the number rounded to `type`. Declines one that is out of its range.
at::Scalar roundedTo(at::ScalarType type, const at::Scalar& number) {
  if (type == at::kDouble) return number;
  try {
    return AT_DISPATCH_ALL_TYPES_AND3(at::kBool, at::kHalf, at::kBFloat16, type, "round",
                                      [&] { return at::Scalar(number.to<scalar_t>()); });
  } catch (const std::runtime_error&) {
    throw Declined();
  } catch (const c10::Error&) {
    throw Declined();
  }
}

at::ScalarType commonTypeOf(Types types, const Inputs& inputs) {
  at::native::ResultTypeState state;
  std::optional<at::ScalarType> ofNumbers;
  for (const Input& input : inputs) {
    if (const auto* tensor = std::get_if<Tensor>(&input)) state = update_result_type_state(*tensor, state);
    if (const auto* number = std::get_if<at::Scalar>(&input))
      ofNumbers = at::promoteTypes(ofNumbers.value_or(at::kBool), number->type());
  }
  const at::ScalarType type = result_type(state);
  if (at::isFloatingType(type)) return type;
  const at::ScalarType real = c10::get_default_dtype_as_scalartype();
  if (types == Types::ToReal || (types == Types::Comparison && ofNumbers == at::kDouble)) return real;
  require(types != Types::OneReal && ofNumbers != at::kDouble && (types != Types::Numbers || type != at::kBool));
  require(type != at::kBool || ofNumbers != at::kLong);
  return type;
}

Input promoted(const Input& input, Types types, at::ScalarType type) {
  const auto* tensor = std::get_if<Tensor>(&input);
  if (tensor != nullptr && tensor->is_cuda()) {
    require(types != Types::OneReal || tensor->scalar_type() == type);
    const bool isExact = type == at::kFloat || type == at::kLong || tensor->scalar_type() == at::kBool;
    return isExact ? *tensor : tensor->to(type);
  }
  const at::Scalar number = tensor != nullptr ? tensor->item() : std::get<at::Scalar>(input);
  return at::isFloatingType(type) && (types != Types::Comparison || type == at::kFloat) ? number
                                                                                        : roundedTo(type, number);
}

Tensor destinationOf(const Call& call) {
  if (call.schema.arguments().back().is_out()) return call.arguments.back().toTensor();
  return call.schema.is_mutable() ? call.arguments.front().toTensor() : Tensor();
}

/// PyTorch's iterator checks shapes and overlaps, resizes `out`, and chooses the strides of a new result.
Tensor outputFor(const Tensor& destination, at::ScalarType type, const Inputs& inputs) {
  at::TensorIteratorConfig config;
  config.check_all_same_dtype(false).allow_cpu_scalars(true).add_output(destination);
  if (!destination.defined()) config.declare_static_dtype(type);
  for (const Input& input : inputs) {
    if (const auto* tensor = std::get_if<Tensor>(&input)) config.add_const_input(*tensor);
  }
  return config.build().output();
}

Results apply(const Call& call, Function function, Types types, const Inputs& inputs) {
  const at::ScalarType type = commonTypeOf(types, inputs);
  const at::ScalarType resultType = types == Types::Comparison ? at::kBool : type;
  const Tensor destination = destinationOf(call);
  require(kernels::isDefined(function, arithmeticOf(type)));
  require(!destination.defined() || at::canCast(resultType, destination.scalar_type()));
  Inputs operands;
  for (const Input& input : inputs) operands.push_back(promoted(input, types, type));
  const Tensor output = outputFor(destination, resultType, inputs);
  if (output.scalar_type() == resultType) {
    mapInto(output, function, type, operands);
  } else {
    const Tensor result = output.new_empty(output.sizes(), resultType);
    mapInto(result, function, type, operands);
    convert(output, result);
  }
  return {output};
}

Input inputOf(const c10::IValue& value) {
  require(value.isTensor() || value.isScalar());
  return value.isTensor() ? Input(value.toTensor()) : Input(value.toScalar());
}

Inputs firstInputsOf(const Call& call, std::size_t count) {
  Inputs inputs;
  for (const c10::IValue& argument : call.arguments.slice(0, count)) inputs.push_back(inputOf(argument));
  return inputs;
}

/// On the first arguments.
Results apply(const Call& call, Function function, Types types) {
  return apply(call, function, types, firstInputsOf(call, kernels::arityOf(function)));
}

struct PointwiseRow {
  const char* name;
  Function function;
  Types types;
};

/// The operators whose inputs are just those of a function.
constexpr PointwiseRow kPointwiseRows[] = {
    {"add", Function::Add, Types::Numbers},
    {"sub", Function::Subtract, Types::Numbers},
    {"rsub", Function::SubtractFrom, Types::Numbers},
    {"mul", Function::Multiply, Types::Any},
    {"div", Function::Divide, Types::ToReal},
    {"floor_divide", Function::FloorDivide, Types::Numbers},
    {"remainder", Function::Remainder, Types::Numbers},
    {"fmod", Function::Fmod, Types::Numbers},
    {"addcmul", Function::AddProduct, Types::Numbers},
    {"addcdiv", Function::AddQuotient, Types::OneReal},
    {"lerp", Function::Lerp, Types::OneReal},
    {"neg", Function::Negate, Types::Numbers},
    {"abs", Function::Abs, Types::Numbers},
    {"sign", Function::Sign, Types::Numbers},
    {"sgn", Function::Sign, Types::Numbers},
    {"reciprocal", Function::Reciprocal, Types::ToReal},
    {"maximum", Function::Maximum, Types::Any},
    {"minimum", Function::Minimum, Types::Any},
    {"clamp_min", Function::Maximum, Types::Numbers},
    {"clamp_max", Function::Minimum, Types::Numbers},
    {"floor", Function::Floor, Types::OneReal},
    {"ceil", Function::Ceil, Types::OneReal},
    {"trunc", Function::Trunc, Types::OneReal},
    {"round", Function::Round, Types::OneReal},
    {"sqrt", Function::Sqrt, Types::ToReal},
    {"rsqrt", Function::Rsqrt, Types::ToReal},
    {"exp", Function::Exp, Types::ToReal},
    {"exp2", Function::Exp2, Types::ToReal},
    {"expm1", Function::Expm1, Types::ToReal},
    {"log", Function::Log, Types::ToReal},
    {"log2", Function::Log2, Types::ToReal},
    {"log10", Function::Log10, Types::ToReal},
    {"log1p", Function::Log1p, Types::ToReal},
    {"sin", Function::Sin, Types::ToReal},
    {"cos", Function::Cos, Types::ToReal},
    {"tan", Function::Tan, Types::ToReal},
    {"asin", Function::Asin, Types::ToReal},
    {"acos", Function::Acos, Types::ToReal},
    {"atan", Function::Atan, Types::ToReal},
    {"atan2", Function::Atan2, Types::ToReal},
    {"erf", Function::Erf, Types::ToReal},
    {"eq", Function::Equal, Types::Comparison},
    {"ne", Function::NotEqual, Types::Comparison},
    {"lt", Function::Less, Types::Comparison},
    {"le", Function::LessOrEqual, Types::Comparison},
    {"gt", Function::Greater, Types::Comparison},
    {"ge", Function::GreaterOrEqual, Types::Comparison},
    {"isnan", Function::IsNan, Types::Comparison},
    {"logical_not", Function::Not, Types::Comparison},
    {"logical_and", Function::And, Types::Comparison},
    {"logical_or", Function::Or, Types::Comparison},
    {"bitwise_and", Function::BitwiseAnd, Types::Any},
    {"bitwise_or", Function::BitwiseOr, Types::Any},
    {"bitwise_xor", Function::BitwiseXor, Types::Any},
    {"relu", Function::Relu, Types::Numbers},
    {"threshold", Function::Threshold, Types::OneReal},
    {"threshold_backward", Function::ThresholdGradient, Types::OneReal},
    {"leaky_relu", Function::LeakyRelu, Types::OneReal},
    {"hardtanh", Function::Clamp, Types::OneReal},
    {"hardtanh_backward", Function::HardtanhGradient, Types::OneReal},
    {"hardsigmoid", Function::Hardsigmoid, Types::OneReal},
    {"hardsigmoid_backward", Function::HardsigmoidGradient, Types::OneReal},
    {"hardswish", Function::Hardswish, Types::OneReal},
    {"hardswish_backward", Function::HardswishGradient, Types::OneReal},
    {"tanh", Function::Tanh, Types::ToReal},
    {"tanh_backward", Function::TanhGradient, Types::OneReal},
    {"sigmoid", Function::Sigmoid, Types::ToReal},
    {"sigmoid_backward", Function::SigmoidGradient, Types::OneReal},
    {"silu", Function::Silu, Types::OneReal},
    {"silu_backward", Function::SiluGradient, Types::OneReal},
    {"softplus", Function::Softplus, Types::OneReal},
    {"softplus_backward", Function::SoftplusGradient, Types::OneReal},
    {"elu", Function::Elu, Types::OneReal},
    {"_prelu_kernel", Function::LeakyRelu, Types::OneReal},
};

bool is(const c10::IValue& value, std::string_view word) { return value.isString() && value.toStringView() == word; }

Results divideAndRound(const Call& call) {
  const c10::IValue& mode = call.arguments[2];
  if (mode.isNone()) return apply(call, Function::Divide, Types::ToReal);
  require(is(mode, "floor") || is(mode, "trunc"));
  return apply(call, is(mode, "floor") ? Function::FloorDivide : Function::TruncDivide, Types::Numbers);
}

Results power(const Call& call) {
  const std::optional<double> exponent =
      call.arguments[1].isScalar() ? std::optional(call.arguments[1].toScalar().toDouble()) : std::nullopt;
  if (call.arguments[1].isInt() && exponent == 2) return apply(call, Function::Square, Types::Numbers);
  if (exponent == 0.5) return apply(call, Function::Sqrt, Types::OneReal);
  if (exponent == -0.5) return apply(call, Function::Rsqrt, Types::OneReal);
  return apply(call, Function::Pow, Types::Numbers);
}

Results clamp(const Call& call) {
  if (call.arguments[2].isNone()) return apply(call, Function::Maximum, Types::Numbers);
  if (!call.arguments[1].isNone()) return apply(call, Function::Clamp, Types::Numbers);
  return apply(call, Function::Minimum, Types::Numbers, {inputOf(call.arguments[0]), inputOf(call.arguments[2])});
}

bool isMask(const c10::IValue& value) { return value.toTensor().scalar_type() == at::kBool; }

Results invertBits(const Call& call) {
  return apply(call, isMask(call.arguments[0]) ? Function::Not : Function::BitwiseNot, Types::Any);
}

Results where(const Call& call) {
  require(isMask(call.arguments[0]));
  return apply(call, Function::Select, Types::Any);
}

template <Function kExact, Function kWithTanh>
Results gelu(const Call& call) {
  const c10::IValue& approximation = call.arguments[kernels::arityOf(kExact)];
  require(is(approximation, "none") || is(approximation, "tanh"));
  return apply(call, is(approximation, "none") ? kExact : kWithTanh, Types::OneReal);
}

Results leakyReluBackward(const Call& call) {
  const bool hasOnlyOutput = call.arguments[3].toBool();
  require(!hasOnlyOutput || call.arguments[2].toScalar().toDouble() >= 0);
  return apply(call, Function::LeakyReluGradient, Types::OneReal);
}

Results eluBackward(const Call& call) {
  const bool hasOnlyOutput = call.arguments[4].toBool();
  require(!hasOnlyOutput || call.arguments[1].toScalar().toDouble() >= 0);
  Inputs inputs = firstInputsOf(call, 4);
  inputs.insert(inputs.begin() + 1, inputOf(call.arguments[5]));
  return apply(call, hasOnlyOutput ? Function::EluGradientOfOutput : Function::EluGradient, Types::OneReal, inputs);
}

Results logSigmoid(const Tensor& self) {
  requireReals({self});
  return {map(Function::LogSigmoid, self.scalar_type(), {self}), self.new_empty({0})};
}

Tensor logSigmoidBackward(const Tensor& grad, const Tensor& self) {
  requireReals({grad, self});
  return map(Function::LogSigmoidGradient, self.scalar_type(), {grad, self});
}

Results preluBackward(const Tensor& grad, const Tensor& self, const Tensor& weight) {
  requireReals({grad, self, weight});
  const at::ScalarType type = self.scalar_type();
  return {map(Function::LeakyReluGradient, type, {grad, self, weight}),
          map(Function::Multiply, type, {grad, map(Function::Minimum, type, {self, 0})})};
}

/// What an operator stores in `self` as it is.
Input fillerFor(const Tensor& self, const c10::IValue& value) {
  if (!value.isTensor()) return roundedTo(self.scalar_type(), value.toScalar());
  const Tensor& tensor = value.toTensor();
  require(tensor.dim() == 0);
  if (tensor.is_cpu()) return roundedTo(self.scalar_type(), tensor.item());
  return tensor.to(self.scalar_type(), false, true);
}

Results fill(const Call& call) {
  const Tensor& self = call.arguments[0].toTensor();
  const Input value = call.arguments.size() == 1 ? Input(0) : fillerFor(self, call.arguments[1]);
  mapInto(self, Function::Identity, self.scalar_type(), {value});
  return {self};
}

Results fillMasked(const Call& call) {
  const Tensor& self = call.arguments[0].toTensor();
  const Tensor& mask = call.arguments[1].toTensor();
  require(isMask(mask) && at::is_expandable_to(mask.sizes(), self.sizes()));
  mapInto(self, Function::Select, self.scalar_type(), {mask, fillerFor(self, call.arguments[2]), self});
  return {self};
}

}  // namespace

void addPointwise(Registry& registry) {
  for (const PointwiseRow& row : kPointwiseRows) {
    const auto op = [row](const Call& call) { return apply(call, row.function, row.types); };
    registry.addOverloads(row.name, kernels::arityOf(row.function), op);
  }
  registry.addOverloads("div", 3, divideAndRound);
  registry.addOverloads("pow", 2, power);
  registry.addOverloads("clamp", 3, clamp);
  registry.addOverloads("bitwise_not", 1, invertBits);
  registry.addOverloads("where", 3, where);
  registry.addOverloads("gelu", 2, gelu<Function::Gelu, Function::TanhGelu>);
  registry.addOverloads("gelu_backward", 3, gelu<Function::GeluGradient, Function::TanhGeluGradient>);
  registry.addOverloads("leaky_relu_backward", 4, leakyReluBackward);
  registry.addOverloads("elu_backward", 6, eluBackward);
  registry.addOverloads("zero_", 1, fill);
  registry.addOverloads("fill_", 2, fill);
  registry.addOverloads("masked_fill_", 3, fillMasked);
  registry.add("log_sigmoid_forward", logSigmoid);
  registry.add("log_sigmoid_backward", logSigmoidBackward);
  registry.add("_prelu_kernel_backward", preluBackward);
}

}  // namespace cu2cl::pytorch
