find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_library(CU2CL_CLANG_LIBRARY NAMES clang-cpp libclang-cpp.so.19.1 HINTS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH REQUIRED)

# For the stages that the runtime holds too, which must not bring it LLVM's shared library.
add_library(cu2cl_llvm_headers INTERFACE)
target_include_directories(cu2cl_llvm_headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(cu2cl_llvm_headers INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/runtime-shim")

add_library(cu2cl_llvm INTERFACE)
target_link_libraries(cu2cl_llvm INTERFACE cu2cl_llvm_headers LLVM)

# Clang's headers take longer to compile than any file of ours, so they are compiled once.
add_library(cu2cl_clang STATIC clang_headers.cpp)
target_link_libraries(cu2cl_clang PUBLIC "${CU2CL_CLANG_LIBRARY}" cu2cl_llvm)
target_precompile_headers(cu2cl_clang PRIVATE
  <clang/AST/AST.h> <clang/AST/Attr.h> <clang/AST/RecordLayout.h> <clang/Frontend/CompilerInstance.h>
  <clang/Lex/Preprocessor.h> <clang/Sema/Sema.h>)

# Adds a library whose sources see Clang's AST.
function(cu2cl_add_clang_library name)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC cu2cl_clang)
  target_precompile_headers(${name} REUSE_FROM cu2cl_clang)
endfunction()

foreach(folder diagnostics targets ir ptx analysis passes opencl pipeline linker parse host frontend reader tools)
  add_subdirectory(${folder})
endforeach()
