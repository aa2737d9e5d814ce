cu2cl_add_clang_library(cu2cl_frontend
  allocation.cpp assembly.cpp bit_fields.cpp builtins.cpp calls.cpp child_launches.cpp conversions.cpp device_code.cpp
  dispatch.cpp function_lowering.cpp initialization.cpp int128.cpp interference.cpp macro_uses.cpp module_lowering.cpp
  names.cpp places.cpp sequencing.cpp source_notes.cpp stack_memory.cpp statements.cpp static_data.cpp static_members.cpp
  symbols.cpp types.cpp values.cpp)
target_link_libraries(cu2cl_frontend PUBLIC cu2cl_linker PRIVATE cu2cl_host cu2cl_parse cu2cl_ptx)
