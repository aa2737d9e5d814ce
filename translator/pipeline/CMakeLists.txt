add_library(cu2cl_pipeline STATIC
  archive_writer.cpp
  description.cpp
  pass_list.cpp
  program.cpp)
target_link_libraries(cu2cl_pipeline PUBLIC cu2cl_passes cu2cl_printer)

# The runtime keeps translations between runs, under a name for the code that made them.
set(stages cu2cl_pipeline cu2cl_passes cu2cl_printer cu2cl_analysis cu2cl_ir)
list(TRANSFORM stages REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE stage_files)
set(inputs ${stage_files} "$<TARGET_OBJECTS:cu2cl_format>" "${CMAKE_CURRENT_SOURCE_DIR}/archive_reader.cpp")
add_custom_command(
  OUTPUT pipeline_digest.h
  COMMAND "${CMAKE_COMMAND}" "-DINPUTS=${inputs}" -DOUTPUT=pipeline_digest.h -P "${CMAKE_CURRENT_SOURCE_DIR}/digest.cmake"
  DEPENDS ${stages} cu2cl_format ${inputs} digest.cmake
  COMMENT "Naming this build of the pipeline"
  VERBATIM)

add_library(cu2cl_archive_reader STATIC archive_reader.cpp pipeline_digest.h)
target_include_directories(cu2cl_archive_reader PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(cu2cl_archive_reader PRIVATE cu2cl_pipeline)

# A driver's own LLVM shares the runtime's process, so the runtime has a hidden copy of what little it needs of ours.
find_library(CU2CL_ZSTD_LIBRARY zstd HINTS "${LLVM_LIBRARY_DIR}" REQUIRED)
find_library(CU2CL_ZLIB_LIBRARY z HINTS "${LLVM_LIBRARY_DIR}" REQUIRED)
# The stages are named by file, since CMake would put targets after the libraries that they need.
target_link_libraries(cu2cl_archives INTERFACE "$<TARGET_FILE:cu2cl_archive_reader>" ${stage_files}
  "${LLVM_LIBRARY_DIR}/libLLVMSupport.a" "${LLVM_LIBRARY_DIR}/libLLVMDemangle.a"
  "${CU2CL_ZSTD_LIBRARY}" "${CU2CL_ZLIB_LIBRARY}")
target_link_options(cu2cl_archives INTERFACE LINKER:--exclude-libs=ALL)
add_dependencies(cu2cl_archives cu2cl_archive_reader)
