# Apart from the rest, so that it can use the precompiled headers of Clang.
cu2cl_add_clang_library(cu2cl_included_files included_files.cpp)

add_library(cu2cl_command_line STATIC interrupts.cpp nvcc_command.cpp nvcc_options.cpp system.cpp)
target_link_libraries(cu2cl_command_line PUBLIC cu2cl_llvm)

add_library(cu2cl_driver STATIC
  cccl.cpp compilation.cpp device_link.cpp embedding.cpp host_compiler.cpp installation.cpp language_options.cpp
  make_rule.cpp messages.cpp missing_library.cpp object_file.cpp translation.cpp)
target_link_libraries(cu2cl_driver
  PUBLIC cu2cl_command_line cu2cl_frontend cu2cl_host cu2cl_included_files cu2cl_parse cu2cl_module)

add_executable(cu2cl
  build_file.cpp check.cpp edit_guard.cpp excerpt.cpp kernels_only.cpp main.cpp output_folder.cpp port.cpp
  project.cpp project_translation.cpp run.cpp)
target_link_libraries(cu2cl PRIVATE cu2cl_driver cu2cl_internals)

add_executable(cu2cl-devices devices_main.cpp)
target_link_libraries(cu2cl-devices PRIVATE cu2cl_internals)
set_target_properties(cu2cl-devices PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
add_dependencies(cu2cl cu2cl-devices)

add_executable(cu2cl-cc cc_main.cpp)
target_link_libraries(cu2cl-cc PRIVATE cu2cl_driver)

# The programs that the commands build link the runtime.
add_dependencies(cu2cl-cc cu2cl_runtime cu2cl_runtime_shared)

add_executable(cu2cl-env env_main.cpp installation.cpp)
target_include_directories(cu2cl-env PRIVATE ..)

foreach(command cu2cl cu2cl-cc cu2cl-env)
  target_compile_definitions(${command} PRIVATE CU2CL_VERSION="${PROJECT_VERSION}")
endforeach()

# The look-alike toolkit. Its links are relative, so that it can be copied into an installation as it is.
set(toolkit "${PROJECT_BINARY_DIR}/libexec/cu2cl")
file(MAKE_DIRECTORY "${toolkit}/bin" "${toolkit}/nvvm/libdevice")
file(CREATE_LINK ../../../bin/cu2cl-cc "${toolkit}/bin/nvcc" SYMBOLIC)
file(CREATE_LINK ../../include "${toolkit}/include" SYMBOLIC)
file(CREATE_LINK ../../lib "${toolkit}/lib" SYMBOLIC)
file(CREATE_LINK ../../lib "${toolkit}/lib64" SYMBOLIC)
# For LIBRARY_PATH. CMake leaves directories on that path out of its link commands, which then fail outside cu2cl-env,
# so neither this nor its ../lib, which GCC adds, may be the same directory as lib64.
file(MAKE_DIRECTORY "${toolkit}/implicit/lib")
file(CREATE_LINK ../../lib64/libcudart.so "${toolkit}/implicit/lib/libcudart.so" SYMBOLIC)
# Builds link NVIDIA's management library whether they use it or not. GCC looks here after the system's directories.
file(CONFIGURE OUTPUT "${toolkit}/implicit/fallback/libnvidia-ml.a" CONTENT "!<arch>\n" NEWLINE_STYLE LF)
# Like the empty archives of cmake/Package.cmake, but builds look for it here.
file(CONFIGURE OUTPUT "${toolkit}/nvvm/lib64/libnvvm.a" CONTENT "!<arch>\n" NEWLINE_STYLE LF)

add_executable(cu2cl::cc ALIAS cu2cl-cc)
set_target_properties(cu2cl cu2cl-cc PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cu2cl cu2cl-cc cu2cl-env DESTINATION bin)
install(TARGETS cu2cl-devices DESTINATION libexec)
install(DIRECTORY "${toolkit}" DESTINATION libexec)
