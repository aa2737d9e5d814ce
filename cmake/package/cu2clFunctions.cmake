cmake_policy(VERSION 3.20...3.25)

# Sets `result` to a path in the build tree that is the target's and the source's alone.
function(_cu2cl_generated_directory result target source)
  string(SHA1 digest "${source}")
  string(SUBSTRING "${digest}" 0 8 digest)
  set(${result} "${CMAKE_CURRENT_BINARY_DIR}/cu2cl_modules/${target}-${digest}" PARENT_SCOPE)
endfunction()

# cu2cl_target_translated_sources(TARGET NAME.cpp...)
#
# Adds host sources that cu2cl wrote. The NAME.cl beside each is embedded when it is built, with the other forms of its
# kernels. If it has been edited, those are derived again, by this package's cu2cl or the one that CU2CL_TRANSLATOR names.
function(cu2cl_target_translated_sources target)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cu2clEmbed.cmake")
  set(translator "${CU2CL_TRANSLATOR}")
  if(NOT translator AND TARGET cu2cl::translator)
    set(translator "$<TARGET_FILE:cu2cl::translator>")
  endif()
  foreach(source IN LISTS ARGN)
    _cu2cl_generated_directory(directory ${target} "${source}")
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(REMOVE_EXTENSION source LAST_ONLY OUTPUT_VARIABLE base)
    cmake_path(GET base FILENAME name)
    cmake_path(GET base PARENT_PATH folder)
    set(inputs "")
    foreach(stored "${base}" "${folder}/.cu2cl/${name}")
      foreach(suffix .cl .scheduled.cl .module.json)
        if(EXISTS "${stored}${suffix}")
          list(APPEND inputs "${stored}${suffix}")
        endif()
      endforeach()
    endforeach()
    set(module "${directory}/${name}.module.inc")
    add_custom_command(
      OUTPUT "${module}"
      COMMAND "${CMAKE_COMMAND}" "-DBASE=${base}" "-DOUTPUT=${module}" "-DTRANSLATOR=${translator}" -P "${script}"
      DEPENDS ${inputs} "${script}"
      COMMENT "Embedding ${name}.cl"
      VERBATIM)
    target_sources(${target} PRIVATE "${source}" "${module}")
    set_property(SOURCE "${source}" APPEND PROPERTY INCLUDE_DIRECTORIES "${directory}")
  endforeach()
endfunction()

# cu2cl_target_cuda_sources(TARGET NAME.cu... [SEPARABLE] [OPTIONS nvcc's options...])
#
# Adds CUDA sources, which are translated at each build with the target's include directories and definitions, and then
# compiled by the project's C++ compiler. The target must also link cu2cl::cudart_static or cu2cl::cudart.
# With SEPARABLE, the sources of one call may use each other's device functions and variables.
function(cu2cl_target_cuda_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG SEPARABLE "" OPTIONS)
  if(NOT TARGET cu2cl::cc)
    message(FATAL_ERROR "cu2cl_target_cuda_sources needs the translator, and this cu2cl has only the runtime")
  endif()
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(macros "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
  # Device code must see the macros that the compiler and its flags define, such as NDEBUG.
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
  set(compiler -ccbin "${CMAKE_CXX_COMPILER}" --forward-unknown-opts -fPIC)
  if(ARG_SEPARABLE)
    set(goal -dc)
    set(choice EXCLUDE)
    set(pattern "^-Werror$")  # nvcc's takes a value.
    set(suffix .o)
  else()
    set(goal -cuda)
    set(choice INCLUDE)
    set(pattern "^-([DUOf].|m[^l]|pthread)")
    set(suffix .cpp)
  endif()
  list(FILTER flags ${choice} REGEX "${pattern}")
  set(outputs "")
  foreach(source IN LISTS ARG_UNPARSED_ARGUMENTS)
    _cu2cl_generated_directory(directory ${target} "${source}")
    file(MAKE_DIRECTORY "${directory}")
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    set(output "${directory}/${name}${suffix}")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND cu2cl::cc ${goal} -x cu "${source}" -o "${output}" -MMD -MF "${output}.d"
              ${compiler} ${flags} "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,${choice},${pattern}>"
              "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>" "$<$<BOOL:${macros}>:-D$<JOIN:${macros},;-D>>"
              "$<$<BOOL:${standard}>:-std=c++${standard}>" ${ARG_OPTIONS}
      DEPENDS "${source}" cu2cl::cc
      DEPFILE "${output}.d"
      COMMENT "Translating ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()
  if(ARG_SEPARABLE AND outputs)
    add_custom_command(
      OUTPUT "${directory}/device_link.o"
      COMMAND cu2cl::cc -dlink ${compiler} ${outputs} -o "${directory}/device_link.o"
      DEPENDS ${outputs} cu2cl::cc
      COMMENT "Linking the device code of ${target}"
      VERBATIM)
    list(APPEND outputs "${directory}/device_link.o")
  endif()
  target_sources(${target} PRIVATE ${outputs})
endfunction()
