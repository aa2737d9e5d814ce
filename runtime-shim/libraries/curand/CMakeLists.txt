set(directions "${CMAKE_CURRENT_SOURCE_DIR}/data/sobol_directions.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${directions}")
file(READ "${directions}" text)
file(CONFIGURE OUTPUT sobol_directions.inc CONTENT "R\"(@text@)\"\n" @ONLY)
set_source_files_properties(sobol_directions.cpp PROPERTIES
  INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}" COMPILE_OPTIONS -Wno-overlength-strings)

cu2cl_add_library(curand SOURCES api.cpp mt19937.cpp mtgp32.cpp sobol_directions.cpp inversion.cu subsequences.cu)
