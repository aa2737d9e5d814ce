# Apart from the rest, so that it can use the precompiled headers of Clang.
cu2cl_add_clang_library(cu2cl_included_files common/included_files.cpp)

add_library(cu2cl_command_line STATIC common/interrupts.cpp common/nvcc_command.cpp common/nvcc_options.cpp common/system.cpp)
target_link_libraries(cu2cl_command_line PUBLIC cu2cl_llvm)

add_library(cu2cl_tools STATIC
  common/cccl.cpp common/compilation.cpp common/device_link.cpp common/embedding.cpp common/host_compiler.cpp
  common/installation.cpp common/language_options.cpp common/make_rule.cpp common/messages.cpp
  common/missing_library.cpp common/object_file.cpp common/translation.cpp)
target_link_libraries(cu2cl_tools
  PUBLIC cu2cl_command_line cu2cl_frontend cu2cl_host cu2cl_included_files cu2cl_parse)

add_executable(cu2cl
  cu2cl/build_file.cpp cu2cl/check.cpp cu2cl/chip_report.cpp cu2cl/derived_files.cpp cu2cl/excerpt.cpp cu2cl/kernels_only.cpp
  cu2cl/main.cpp cu2cl/output_folder.cpp cu2cl/port.cpp cu2cl/project.cpp cu2cl/project_translation.cpp cu2cl/run.cpp)
target_link_libraries(cu2cl PRIVATE cu2cl_chips cu2cl_reader cu2cl_tools cu2cl_internals cu2cl_archive_reader)

add_executable(cu2cl-devices devices/build_kernels.cpp devices/main.cpp)
target_include_directories(cu2cl-devices PRIVATE ..)
target_link_libraries(cu2cl-devices PRIVATE cu2cl_internals cu2cl_archives)
set_target_properties(cu2cl-devices PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
add_dependencies(cu2cl cu2cl-devices)

add_executable(cu2cl-cc cc/main.cpp)
target_link_libraries(cu2cl-cc PRIVATE cu2cl_tools)

# The programs that the commands build link the runtime.
add_dependencies(cu2cl-cc cu2cl_runtime cu2cl_runtime_shared)

add_executable(cu2cl-bin2c bin2c/main.cpp)
target_link_libraries(cu2cl-bin2c PRIVATE cu2cl_command_line)
set_target_properties(cu2cl-bin2c PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

add_executable(cu2cl-env env/main.cpp common/installation.cpp)
target_include_directories(cu2cl-env PRIVATE ..)

foreach(command cu2cl cu2cl-cc cu2cl-env)
  target_compile_definitions(${command} PRIVATE CU2CL_VERSION="${PROJECT_VERSION}")
endforeach()

# The look-alike toolkit. Its links are relative, so that it can be copied into an installation as it is.
set(toolkit "${PROJECT_BINARY_DIR}/libexec/cu2cl")
file(MAKE_DIRECTORY "${toolkit}/bin" "${toolkit}/nvvm/libdevice")
file(CREATE_LINK ../../../bin/cu2cl-cc "${toolkit}/bin/nvcc" SYMBOLIC)
file(CREATE_LINK ../../cu2cl-bin2c "${toolkit}/bin/bin2c" SYMBOLIC)
file(CREATE_LINK ../../include "${toolkit}/include" SYMBOLIC)
file(CREATE_LINK ../../lib "${toolkit}/lib" SYMBOLIC)
file(CREATE_LINK ../../lib "${toolkit}/lib64" SYMBOLIC)
# Without it, Meson passes over this toolkit for the real one.
file(CONFIGURE OUTPUT "${toolkit}/version.txt" CONTENT "CUDA Version 13.0.88\n" NEWLINE_STYLE LF)
set(target "${toolkit}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux")
file(MAKE_DIRECTORY "${target}")
file(CREATE_LINK ../../include "${target}/include" SYMBOLIC)
file(CREATE_LINK ../../lib "${target}/lib" SYMBOLIC)
# For LIBRARY_PATH. CMake leaves directories on that path out of its link commands, which then fail outside cu2cl-env,
# so neither this nor its ../lib, which GCC adds, may be the same directory as lib64.
file(MAKE_DIRECTORY "${toolkit}/implicit/lib")
# The directory that cu2cl-cc names. CMake gives no run path for what it finds there, so all there is static.
file(MAKE_DIRECTORY "${toolkit}/implicit/static")
# Like the empty archives of cmake/Package.cmake, but builds look for it here.
file(CONFIGURE OUTPUT "${toolkit}/nvvm/lib64/libnvvm.a" CONTENT "!<arch>\n" NEWLINE_STYLE LF)

add_executable(cu2cl::cc ALIAS cu2cl-cc)
add_executable(cu2cl::translator ALIAS cu2cl)
set_target_properties(cu2cl cu2cl-cc cu2cl-bin2c PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cu2cl cu2cl-cc cu2cl-env DESTINATION bin)
install(TARGETS cu2cl-bin2c cu2cl-devices DESTINATION libexec)
install(DIRECTORY "${toolkit}" DESTINATION libexec)
