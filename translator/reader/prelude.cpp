#include "reader/prelude.h"

#include <llvm/ADT/StringExtras.h>

#include "targets/names.h"

namespace cu2cl::reader {
namespace {

/// Where the library has a macro in place of a function; and OpenCL's own calls that the passes know by another name.
constexpr const char* kDeclarations = R"(
bool CU2CL_HAS_PTX(int);
bool cu_has_generic_space(void);
bool cu_has_own_fragments(void);
long cu_ptx_global_timer(void);
void cu_fragment_load_factor(const void*, ...);
void cu_fragment_load_second_factor(const void*, ...);
void cu_fragment_move_sums(const void*, ...);
void cu_fragment_fill(const void*, ...);
void cu_fragment_multiply(const void*, ...);
#define cu_stack_frames(usual, size) __builtin_choose_expr(1, usual, size)
#define cu_unrolled(counter) (counter)

#define barrier(flags) cu_syncthreads()
#define work_group_barrier(...) cu_syncthreads()
#define mem_fence(flags) cu_threadfence()
#define read_mem_fence(flags) cu_threadfence()
#define write_mem_fence(flags) cu_threadfence()
#define get_global_id(dimension) (get_group_id(dimension) * get_local_size(dimension) + get_local_id(dimension))
#define get_global_size(dimension) (get_num_groups(dimension) * get_local_size(dimension))
#define get_global_offset(dimension) ((size_t)0)
#define get_work_dim() 3u
#define atomic_inc(pointer) atomic_add(pointer, 1)
#define atomic_dec(pointer) atomic_sub(pointer, 1)
#define atom_inc(pointer) atom_add(pointer, 1)
#define atom_dec(pointer) atom_sub(pointer, 1)
)";

}  // namespace

std::string preludeWith(std::string_view supportLibrary) {
  std::string prelude =
      "#pragma clang system_header\n#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable\n";
  prelude += targets::kMacrosOfWholeLibrary;
  prelude += supportLibrary;
  prelude += "\n#undef CU2CL_HAS_PTX\n";
  for (llvm::StringRef line : llvm::split(supportLibrary, '\n')) {
    if (!line.consume_front("#define ")) continue;
    const llvm::StringRef name = line.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    if (name.starts_with("cu_") || (llvm::isLower(name[0]) && line[name.size()] == '('))
      prelude += "#undef " + name.str() + '\n';
  }
  return prelude + kDeclarations;
}

}  // namespace cu2cl::reader
