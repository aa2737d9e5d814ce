add_library(cu2cl_chips STATIC chips.cpp)
target_link_libraries(cu2cl_chips PUBLIC cu2cl_llvm)
target_compile_definitions(cu2cl_chips PRIVATE
  "LLVM_MAJOR_TEXT=\"${LLVM_VERSION_MAJOR}\"" "LIBRARY_ARCHITECTURE=\"${CMAKE_LIBRARY_ARCHITECTURE}\"")
