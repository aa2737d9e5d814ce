# What find_package and pkg-config read, in the build tree and in an installation, and the Debian package.
include(CMakePackageConfigHelpers)

set(package "${PROJECT_BINARY_DIR}/lib/cmake/cu2cl")
foreach(name cu2clConfig cu2clEmbed cu2clFunctions)
  configure_file(cmake/package/${name}.cmake "${package}/${name}.cmake" COPYONLY)
endforeach()
# A port works with every later release.
write_basic_package_version_file("${package}/cu2clConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
configure_file(cmake/package/cu2cl.pc.in lib/pkgconfig/cu2cl.pc @ONLY)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/cmake" "${PROJECT_BINARY_DIR}/lib/pkgconfig" DESTINATION lib)

# For projects that take this one by add_subdirectory or FetchContent.
include(cmake/package/cu2clFunctions.cmake)
