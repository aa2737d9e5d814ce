# The package that find_package(cu2cl) loads, from a build tree or from an installation.
#
#   cu2cl::cudart_static, cu2cl::cudart   the runtime and its headers
#   cu2cl::libraries                      cuBLAS and its kin, to be named before the runtime
#   cu2cl::cc, cu2cl::translator          cu2cl-cc and cu2cl, if the translator was built
#
# cu2clFunctions.cmake describes the functions.
if(TARGET cu2cl::cudart_static)
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(Threads)

get_filename_component(_cu2cl_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(cu2cl::cudart_static STATIC IMPORTED)
set_target_properties(cu2cl::cudart_static PROPERTIES
  IMPORTED_LOCATION "${_cu2cl_prefix}/lib/${CMAKE_STATIC_LIBRARY_PREFIX}cu2cl_runtime${CMAKE_STATIC_LIBRARY_SUFFIX}"
  IMPORTED_LINK_INTERFACE_LANGUAGES CXX
  INTERFACE_INCLUDE_DIRECTORIES "${_cu2cl_prefix}/include"
  INTERFACE_LINK_LIBRARIES "Threads::Threads;${CMAKE_DL_LIBS}")

add_library(cu2cl::cudart SHARED IMPORTED)
set_target_properties(cu2cl::cudart PROPERTIES
  IMPORTED_LOCATION "${_cu2cl_prefix}/lib/${CMAKE_SHARED_LIBRARY_PREFIX}cudart${CMAKE_SHARED_LIBRARY_SUFFIX}"
  INTERFACE_INCLUDE_DIRECTORIES "${_cu2cl_prefix}/include")

if(WIN32)
  set_target_properties(cu2cl::cudart PROPERTIES
    IMPORTED_LOCATION "${_cu2cl_prefix}/bin/libcudart.dll"
    IMPORTED_IMPLIB "${_cu2cl_prefix}/lib/libcudart.dll.a")
  # A program then needs no DLL of MinGW's beside it.
  set_target_properties(cu2cl::cudart_static PROPERTIES INTERFACE_LINK_OPTIONS -static)
endif()

if(EXISTS "${_cu2cl_prefix}/share/cu2cl/cccl")
  set_property(TARGET cu2cl::cudart_static cu2cl::cudart APPEND PROPERTY
    INTERFACE_INCLUDE_DIRECTORIES "${_cu2cl_prefix}/share/cu2cl/cccl")
endif()

# They are archives, so one that a program does not call adds nothing to it.
add_library(cu2cl::libraries INTERFACE IMPORTED)
if(NOT WIN32)
  set_target_properties(cu2cl::libraries PROPERTIES
    INTERFACE_LINK_DIRECTORIES "${_cu2cl_prefix}/lib"
    INTERFACE_LINK_LIBRARIES -lcu2cl_libraries)
endif()

if(EXISTS "${_cu2cl_prefix}/bin/cu2cl-cc")
  add_executable(cu2cl::cc IMPORTED)
  set_target_properties(cu2cl::cc PROPERTIES IMPORTED_LOCATION "${_cu2cl_prefix}/bin/cu2cl-cc")
  add_executable(cu2cl::translator IMPORTED)
  set_target_properties(cu2cl::translator PROPERTIES IMPORTED_LOCATION "${_cu2cl_prefix}/bin/cu2cl")
endif()

unset(_cu2cl_prefix)
include("${CMAKE_CURRENT_LIST_DIR}/cu2clFunctions.cmake")
