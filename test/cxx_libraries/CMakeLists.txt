include(../programs.cmake)

# Adds tests that build NAME.cu with the further arguments, and run it.
function(add_comparison name)
  set(program "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  cu2cl_add_program_test(build/cxx_libraries/${name}
    COMMAND cu2cl-cc --expt-relaxed-constexpr ${ARGN} "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu" -o "${program}")
  cu2cl_add_program_test(cpu/cxx_libraries/${name} DEVICE cpu COMMAND "${program}")
  set_tests_properties(build/cxx_libraries/${name} PROPERTIES FIXTURES_SETUP cxx_libraries/${name})
  set_tests_properties(cpu/cxx_libraries/${name} PROPERTIES FIXTURES_REQUIRED cxx_libraries/${name})
endfunction()

add_comparison(language -std=c++20)
add_comparison(standard -std=c++20)

find_path(CU2CL_INCLUDE_eigen Eigen/Core PATH_SUFFIXES eigen3)
find_path(CU2CL_INCLUDE_glm glm/glm.hpp)
foreach(library eigen glm)
  if(CU2CL_INCLUDE_${library})
    add_comparison(${library} -std=c++17 -I "${CU2CL_INCLUDE_${library}}")
  else()
    message(NOTICE "The headers of ${library} were not found, so it will not be tested in kernels")
  endif()
endforeach()
