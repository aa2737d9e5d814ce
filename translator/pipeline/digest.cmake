# Writes OUTPUT, a header with a digest of the files INPUTS.
set(digests "")
foreach(input IN LISTS INPUTS)
  file(SHA1 "${input}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(SHA1 digest "${digests}")
file(WRITE "${OUTPUT}" "#pragma once\ninline constexpr const char* kPipelineDigest = \"${digest}\";\n")
