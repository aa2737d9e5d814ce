add_library(cu2cl_ptx STATIC
  addresses.cpp bindings.cpp comparisons.cpp control.cpp conversions.cpp copies.cpp forms.cpp fragments.cpp integers.cpp
  lift.cpp loops.cpp matrices.cpp memory.cpp numbers.cpp operand_parser.cpp operation.cpp outer_names.cpp parser.cpp
  reals.cpp scalar.cpp scopes.cpp special_registers.cpp textures.cpp tokens.cpp video.cpp warps.cpp)
target_link_libraries(cu2cl_ptx PUBLIC cu2cl_ir cu2cl_llvm)
# LLVM's headers take longer to compile than these small files.
target_precompile_headers(cu2cl_ptx PRIVATE
  <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <llvm/ADT/DenseSet.h> <deque> <set> <variant>)
