if(NOT CU2CL_BUILD_TRANSLATOR)
  return()
endif()

find_program(CU2CL_OPENCL_CLANG NAMES clang-19 clang)
if(NOT CU2CL_OPENCL_CLANG)
  message(NOTICE "Clang was not found, so the goldens will not be compiled")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cu)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  set(cmake "${CMAKE_COMMAND}" -DNAME=${name} "-DCU2CL=$<TARGET_FILE:cu2cl>" "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set(script -P "${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake")
  add_test(NAME golden/${name} COMMAND ${cmake} ${script})
  list(APPEND updates COMMAND ${cmake} -DUPDATE=ON ${script})

  # For NVIDIA, since that target also takes inline PTX.
  if(CU2CL_OPENCL_CLANG)
    add_test(NAME golden/${name}/compiles
      COMMAND "${CU2CL_OPENCL_CLANG}" -x cl -cl-std=CL1.2 -Werror -target nvptx64-nvidia-nvcl -Xclang -cl-ext=+all
              -DCU2CL_NVIDIA=750 -include "${PROJECT_BINARY_DIR}/share/cu2cl/cu2cl.cl"
              -S "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cl" -o ${name}.ptx)
  endif()
endforeach()

add_custom_target(update-goldens ${updates} DEPENDS cu2cl VERBATIM)
