# Builds link NVIDIA's management library whether they use it or not. GCC looks here after the system's directories.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/libexec/cu2cl/implicit/fallback/libnvidia-ml.a"
  CONTENT "!<arch>\n" NEWLINE_STYLE LF)
