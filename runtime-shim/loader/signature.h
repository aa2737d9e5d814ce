// For macros that define a function with the parameters of another, given its name and their number.
#pragma once

#include <cstddef>
#include <tuple>

namespace cu2cl::loader {

template <class Function>
struct Signature;

template <class Returned, class... Parameters>
struct Signature<Returned(Parameters...)> {
  using Result = Returned;
  template <std::size_t index>
  using Parameter = std::tuple_element_t<index, std::tuple<Parameters...>>;
};

}  // namespace cu2cl::loader

#define CU2CL_RESULT(name) cu2cl::loader::Signature<decltype(name)>::Result
#define CU2CL_PARAMETERS(name, count) CU2CL_FOR_##count(CU2CL_PARAMETER, name)
#define CU2CL_ARGUMENTS(count) CU2CL_FOR_##count(CU2CL_ARGUMENT, )

#define CU2CL_PARAMETER(name, index) cu2cl::loader::Signature<decltype(name)>::Parameter<index> argument##index
#define CU2CL_ARGUMENT(name, index) argument##index
#define CU2CL_FOR_0(each, name)
#define CU2CL_FOR_1(each, name) each(name, 0)
#define CU2CL_FOR_2(each, name) CU2CL_FOR_1(each, name), each(name, 1)
#define CU2CL_FOR_3(each, name) CU2CL_FOR_2(each, name), each(name, 2)
#define CU2CL_FOR_4(each, name) CU2CL_FOR_3(each, name), each(name, 3)
#define CU2CL_FOR_5(each, name) CU2CL_FOR_4(each, name), each(name, 4)
#define CU2CL_FOR_6(each, name) CU2CL_FOR_5(each, name), each(name, 5)
#define CU2CL_FOR_7(each, name) CU2CL_FOR_6(each, name), each(name, 6)
#define CU2CL_FOR_8(each, name) CU2CL_FOR_7(each, name), each(name, 7)
#define CU2CL_FOR_9(each, name) CU2CL_FOR_8(each, name), each(name, 8)
#define CU2CL_FOR_10(each, name) CU2CL_FOR_9(each, name), each(name, 9)
#define CU2CL_FOR_11(each, name) CU2CL_FOR_10(each, name), each(name, 10)
#define CU2CL_FOR_12(each, name) CU2CL_FOR_11(each, name), each(name, 11)
#define CU2CL_FOR_13(each, name) CU2CL_FOR_12(each, name), each(name, 12)
#define CU2CL_FOR_14(each, name) CU2CL_FOR_13(each, name), each(name, 13)
#define CU2CL_FOR_15(each, name) CU2CL_FOR_14(each, name), each(name, 14)
#define CU2CL_FOR_16(each, name) CU2CL_FOR_15(each, name), each(name, 15)
