# NVRTC starts cu2cl-cc, which it finds from its own place in the installation. So it has no static form.
if(WIN32)
  return()
endif()

add_library(cu2cl_nvrtc SHARED api.cpp compilation.cpp options.cpp ../../os/posix_process.cpp)
set_target_properties(cu2cl_nvrtc PROPERTIES OUTPUT_NAME nvrtc SOVERSION cu2cl)
target_include_directories(cu2cl_nvrtc PRIVATE .. ../../include)
target_link_libraries(cu2cl_nvrtc PRIVATE cu2cl_format ${CMAKE_DL_LIBS})
cu2cl_version_symbols(cu2cl_nvrtc)
install(TARGETS cu2cl_nvrtc LIBRARY DESTINATION lib)
cu2cl_add_to_toolkit(libnvrtc.so)
add_dependencies(cu2cl_libraries cu2cl_nvrtc)
