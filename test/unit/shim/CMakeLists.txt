find_package(nlohmann_json 3.9 REQUIRED)
find_package(OpenCL REQUIRED)

cu2cl_add_test(shim_test
  SOURCES
    address_space_test.cpp
    api_test.cpp
    calls_test.cpp
    chain_ptx_test.cpp
    chain_test.cpp
    changes_test.cpp
    concurrency_test.cpp
    constant_bank_test.cpp
    disk_cache_test.cpp
    launch_test.cpp
    output_test.cpp
    process_test.cpp
    registers_test.cpp
    resources_test.cpp
    specialization_test.cpp
    stress_test.cpp
    text_test.cpp
  LIBRARIES cu2cl_internals cu2cl_archives nlohmann_json::nlohmann_json)

# Apart from the rest, because it stands in for one of the driver's functions.
cu2cl_add_test(shim_fault_test SOURCES fault_test.cpp LIBRARIES cu2cl_internals cu2cl_archives)
target_link_options(shim_fault_test PRIVATE -rdynamic)

# Apart too, because it needs a process that has not used OpenCL. Drivers are known by their names.
add_library(gpu_driver_stand_in MODULE gpu_driver_stand_in.cpp)
set_target_properties(gpu_driver_stand_in PROPERTIES OUTPUT_NAME igdrcl_stand_in)
target_include_directories(gpu_driver_stand_in SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(gpu_driver_stand_in PRIVATE CL_TARGET_OPENCL_VERSION=300)
cu2cl_add_test(shim_driver_test SOURCES lone_gpu_driver_test.cpp LIBRARIES cu2cl_internals cu2cl_archives)
target_compile_definitions(shim_driver_test PRIVATE STAND_IN="$<TARGET_FILE:gpu_driver_stand_in>")
add_dependencies(shim_driver_test gpu_driver_stand_in)

add_executable(shim_from_c from_c.c)
target_link_libraries(shim_from_c PRIVATE cu2cl_runtime_shared)
set_target_properties(shim_from_c PROPERTIES C_STANDARD 90 RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
add_test(NAME shim.from_c COMMAND shim_from_c)

# The same tests, on each way that the runtime has of reaching memory.
set(device_tests "--gtest_filter=Api.*:Launch.*:Output.*")
add_test(NAME shim.coarse_svm COMMAND shim_test "${device_tests}")
add_test(NAME shim.buffers_and_offsets COMMAND shim_test "${device_tests}")
set_tests_properties(shim.coarse_svm PROPERTIES ENVIRONMENT "CU2CL_HIDE=buffer-addresses,fine-svm,large-shared")
set_tests_properties(shim.buffers_and_offsets PROPERTIES ENVIRONMENT "CU2CL_HIDE=buffer-addresses,svm,double")

find_program(CU2CL_OCLGRIND oclgrind)
if(CU2CL_OCLGRIND)
  add_test(NAME shim.oclgrind COMMAND "${CU2CL_OCLGRIND}" $<TARGET_FILE:shim_test> "${device_tests}")
  set_tests_properties(shim.oclgrind PROPERTIES FAIL_REGULAR_EXPRESSION "Invalid (read|write)|Oclgrind - ")
endif()
