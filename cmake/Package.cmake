# The runtime as other builds see it, in the build tree and in an installation, and the Debian package.
include(CMakePackageConfigHelpers)
include(cmake/Cccl.cmake)

# cu2cl_add_to_toolkit(FILE [STATIC_TWIN]): lets the linker find a file of lib/ under cu2cl-env.
function(cu2cl_add_to_toolkit file)
  if(CU2CL_BUILD_TRANSLATOR)
    list(GET ARGV -1 twin)
    file(CREATE_LINK ../../lib64/${file} "${PROJECT_BINARY_DIR}/libexec/cu2cl/implicit/lib/${file}" SYMBOLIC)
    file(CREATE_LINK ../../lib64/${twin} "${PROJECT_BINARY_DIR}/libexec/cu2cl/implicit/static/${file}" SYMBOLIC)
  endif()
endfunction()

function(cu2cl_add_linker_script file text)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/lib/${file}" CONTENT "${text}\n" @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/lib/${file}" DESTINATION lib)
  cu2cl_add_to_toolkit(${file})
endfunction()

install(TARGETS cu2cl_runtime cu2cl_runtime_shared ARCHIVE DESTINATION lib LIBRARY DESTINATION lib RUNTIME DESTINATION bin)
# The C++ library comes first, or a program's std::string would bring in whichever of our objects has a copy.
cu2cl_add_linker_script(libcudart_static.a "INPUT(AS_NEEDED(-lstdc++) libcu2cl_libraries.a)")
# The driver API is in the runtime too. There is no libcuda.so.1, which would hide the one that NVIDIA's OpenCL opens.
cu2cl_add_linker_script(libcuda.a "INPUT(libcu2cl_runtime.a)")
cu2cl_add_to_toolkit(libcu2cl_runtime.a)
cu2cl_add_to_toolkit(libcudart.so libcudart_static.a)
install(DIRECTORY runtime-shim/include/ DESTINATION include)
install(FILES LICENSE NOTICE DESTINATION share/doc/cu2cl)
install(DIRECTORY docs DESTINATION share/doc/cu2cl)

# Builds name these out of habit, and CMake gives up on a whole project if one of its programs names a library that is
# not there. So they are empty archives: a program that does use one is stopped when it is compiled.
set(absent nvjpeg nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps)
list(TRANSFORM absent APPEND _static OUTPUT_VARIABLE absent_static)
foreach(name cudadevrt culibos nvToolsExt nvJitLink ${absent} ${absent_static})
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/lib/lib${name}.a" CONTENT "!<arch>\n" NEWLINE_STYLE LF)
  install(FILES "${PROJECT_BINARY_DIR}/lib/lib${name}.a" DESTINATION lib)
  cu2cl_add_to_toolkit(lib${name}.a)
endforeach()

set(package "${PROJECT_BINARY_DIR}/lib/cmake/cu2cl")
foreach(name cu2clConfig cu2clEmbed cu2clFunctions)
  configure_file(cmake/package/${name}.cmake "${package}/${name}.cmake" COPYONLY)
endforeach()
# A port works with every later release.
write_basic_package_version_file("${package}/cu2clConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
configure_file(cmake/package/cu2cl.pc.in lib/pkgconfig/cu2cl.pc @ONLY)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/cmake" "${PROJECT_BINARY_DIR}/lib/pkgconfig" DESTINATION lib)

# The package's names, for projects that take this one by add_subdirectory or FetchContent. These targets keep the
# runtime's own directories off the user's include path.
function(cu2cl_add_public_target name library)
  add_library(cu2cl_public_${name} INTERFACE)
  target_include_directories(cu2cl_public_${name} SYSTEM INTERFACE
    "${PROJECT_SOURCE_DIR}/runtime-shim/include" "${PROJECT_BINARY_DIR}/share/cu2cl/cccl")
  target_link_libraries(cu2cl_public_${name} INTERFACE $<LINK_ONLY:${library}>)
  add_library(cu2cl::${name} ALIAS cu2cl_public_${name})
endfunction()
cu2cl_add_public_target(cudart_static cu2cl_runtime)
cu2cl_add_public_target(cudart cu2cl_runtime_shared)
include(cmake/package/cu2clFunctions.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# Under /usr, our headers and libraries would collide with those of Debian's CUDA packages.
set(CPACK_PACKAGING_INSTALL_PREFIX /opt/cu2cl)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cu2cl developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Runs CUDA programs on OpenCL devices")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, ocl-icd-libopencl1 | libopencl1")
if(CU2CL_BUILD_TRANSLATOR)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libclang-common-19-dev")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, pocl-opencl-icd | opencl-icd")
include(CPack)
