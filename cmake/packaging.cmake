include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mazemark)
write_basic_package_version_file(mazemark-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT mazemark-targets NAMESPACE mazemark:: DESTINATION ${package_folder})
configure_file(cmake/mazemark-config.cmake . @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mazemark-config.cmake cmake/dependencies.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/mazemark-config-version.cmake
        DESTINATION ${package_folder})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
if(MAZEMARK_CORE_ONLY)
  return()
endif()

install(TARGETS mazemark)
if(MAZEMARK_BUILD_MICRO)
  # The demo does not build it.
  install(TARGETS mazemark-micro OPTIONAL)
endif()
install(FILES bench/cli/completion.bash RENAME mazemark
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The mazemark project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only programs that link the libraries need these.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS libboost-program-options-dev libfmt-dev
       libfreetype-dev libgif-dev libhwy-dev libpng-dev libspdlog-dev libturbojpeg0-dev
       libyaml-cpp-dev pkg-config)
include(CPack)
