# Joins the files in SOURCES, and writes the text to LIBRARY as it is and to LITERAL as a C++ string literal.
set(text "")
foreach(source ${SOURCES})
  file(READ "${source}" part)
  string(APPEND text "${part}\n")
endforeach()
file(WRITE "${LIBRARY}" "${text}")
file(WRITE "${LITERAL}" "R\"cu2cl(${text})cu2cl\"\n")
