include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/joyride)
write_basic_package_version_file(joyride-config-version.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS joyride_library joyride_api EXPORT joyride INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/joyride TYPE INCLUDE)
install(EXPORT joyride NAMESPACE joyride:: FILE joyride-config.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/joyride-config-version.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS joyride)
  install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN CMakeLists.txt EXCLUDE)
endif()
