# Translates NAME.cu with CU2CL into the folder WORK, and compares the result with NAME.cl, or with UPDATE replaces it.
file(REMOVE_RECURSE "${WORK}")
execute_process(COMMAND "${CU2CL}" "${NAME}.cu" -o "${WORK}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

set(golden "${CMAKE_CURRENT_LIST_DIR}/${NAME}.cl")
if(UPDATE)
  file(COPY_FILE "${WORK}/${NAME}.cl" "${golden}" ONLY_IF_DIFFERENT)
  return()
endif()
execute_process(COMMAND diff -u "${golden}" "${WORK}/${NAME}.cl" RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "${NAME}.cl differs. If the new text reads at least as well, build the target update-goldens.")
endif()
