# cuBLAS and its kin. Each folder with a CMakeLists.txt holds one.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_custom_target(cu2cl_libraries)
add_library(cu2cl_public_libraries INTERFACE)
target_link_directories(cu2cl_public_libraries INTERFACE "${PROJECT_BINARY_DIR}/lib")
add_library(cu2cl::libraries ALIAS cu2cl_public_libraries)

# The static runtime's linker script names this list of all archives. A build that finds our runtime, and looks for
# -lcublas in the toolkit's directory, would otherwise get a library that cannot use our memory.
function(cu2cl_list_archives)
  get_property(archives GLOBAL PROPERTY CU2CL_ARCHIVES)
  get_property(needed GLOBAL PROPERTY CU2CL_ARCHIVES_NEED)
  list(JOIN archives " " archives)
  list(JOIN needed " " needed)
  cu2cl_add_linker_script(libcu2cl_libraries.a "GROUP(${archives} libcu2cl_runtime.a AS_NEEDED(-lstdc++ -lm ${needed}))")
endfunction()

# Their packaging leans on ELF and on libraries of the building system.
if(WIN32)
  cu2cl_list_archives()
  return()
endif()

# cu2cl_add_missing_library(NAME REASON): linking with -lNAME fails, and says why.
function(cu2cl_add_missing_library name reason)
  message(NOTICE "lib${name} is left out: ${reason}")
  file(REMOVE "${PROJECT_BINARY_DIR}/lib/lib${name}_static.a" "${PROJECT_BINARY_DIR}/lib/lib${name}.so")
  cu2cl_add_linker_script(lib${name}.so "ASSERT(0, \"cu2cl was built without lib${name}: ${reason}\")")
endfunction()

# cu2cl_add_library(NAME SOURCES a.cpp b.cu... [ALIASES name...] [USES name...] [LINK file...])
#
# Adds the target cu2cl_NAME, which is libNAME_static.a, and makes libNAME.so of it. Its .cu files go through cu2cl-cc.
# USES names those of ours that it needs, and LINK the system's. Each alias is another name for the same.
function(cu2cl_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;ALIASES;USES;LINK")
  set(cuda_sources ${ARG_SOURCES})
  list(FILTER cuda_sources INCLUDE REGEX "\\.cu$")
  list(FILTER ARG_SOURCES EXCLUDE REGEX "\\.cu$")
  list(TRANSFORM ARG_USES PREPEND cu2cl_)
  if((cuda_sources OR ARG_USES) AND NOT TARGET cu2cl::cc)
    foreach(missing ${name} ${ARG_ALIASES})
      cu2cl_add_missing_library(${missing} "its kernels need the translator, so set CU2CL_BUILD_TRANSLATOR=ON")
    endforeach()
    return()
  endif()

  set(target cu2cl_${name})
  add_library(${target} STATIC ${ARG_SOURCES})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name}_static
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/runtime-shim/libraries")
  target_compile_definitions(${target} PRIVATE CU2CL_LIBRARY)
  target_link_libraries(${target} PUBLIC cu2cl::cudart_static PRIVATE ${ARG_USES} ${ARG_LINK})
  if(cuda_sources)
    # A library knows which of its kernels need a device that runs PTX, and needs no warning of it.
    cu2cl_target_cuda_sources(${target} ${cuda_sources} OPTIONS -arch=sm_80 -w)
  endif()
  install(TARGETS ${target} ARCHIVE DESTINATION lib)
  cu2cl_add_to_toolkit(lib${name}_static.a)
  set_property(GLOBAL APPEND PROPERTY CU2CL_ARCHIVES lib${name}_static.a)
  # Programs that do not use it must link before it is built.
  if(NOT EXISTS "${PROJECT_BINARY_DIR}/lib/lib${name}_static.a")
    file(WRITE "${PROJECT_BINARY_DIR}/lib/lib${name}_static.a" "!<arch>\n")
  endif()
  add_dependencies(cu2cl_libraries ${target})
  target_link_libraries(cu2cl_public_libraries INTERFACE $<LINK_ONLY:${target}>)

  set_property(GLOBAL APPEND PROPERTY CU2CL_ARCHIVES_NEED ${ARG_LINK})

  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(${target}_shared SHARED "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  set_target_properties(${target}_shared PROPERTIES OUTPUT_NAME ${name} SOVERSION cu2cl)
  target_link_libraries(${target}_shared PRIVATE "-Wl,--whole-archive" $<TARGET_FILE:${target}> "-Wl,--no-whole-archive"
    ${target})
  cu2cl_version_symbols(${target}_shared)
  install(TARGETS ${target}_shared LIBRARY DESTINATION lib)
  cu2cl_add_to_toolkit(lib${name}.so libcudart_static.a)
  add_dependencies(cu2cl_libraries ${target}_shared)
  foreach(alias IN LISTS ARG_ALIASES)
    foreach(suffix .so _static.a)
      file(CREATE_LINK lib${name}${suffix} "${PROJECT_BINARY_DIR}/lib/lib${alias}${suffix}" SYMBOLIC)
      install(FILES "${PROJECT_BINARY_DIR}/lib/lib${alias}${suffix}" DESTINATION lib)
      cu2cl_add_to_toolkit(lib${alias}${suffix} libcudart_static.a)
    endforeach()
  endforeach()
endfunction()

file(GLOB libraries CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(library ${libraries})
  cmake_path(GET library PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
cu2cl_list_archives()
