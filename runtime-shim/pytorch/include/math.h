// PyTorch builds extensions as C++20, whose math.h puts `std::lerp` in the global namespace. Much CUDA code has a
// `lerp` of its own there, so this keeps it out.
#pragma GCC system_header

#if defined(__cplusplus) && __cplusplus > 201703L && !defined(_GLIBCXX_INCLUDE_NEXT_C_HEADERS)
#include <cmath>

namespace std {
void __cu2cl_in_place_of_lerp();
}

#pragma push_macro("lerp")
#undef lerp
#define lerp __cu2cl_in_place_of_lerp
#include_next <math.h>
#pragma pop_macro("lerp")
#else
#include_next <math.h>
#endif
