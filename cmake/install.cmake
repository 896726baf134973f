include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/joyride)
write_basic_package_version_file(joyride-config-version.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS joyride_library joyride_api EXPORT joyride INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/joyride TYPE INCLUDE)
install(EXPORT joyride NAMESPACE joyride:: FILE joyride-config.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/joyride-config-version.cmake DESTINATION ${package_folder})

# The library looks for the runner in a folder of ours beside it.
file(RELATIVE_PATH runner_from_library ${CMAKE_INSTALL_FULL_LIBDIR}/joyride ${CMAKE_INSTALL_FULL_BINDIR}/joyride-sh)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
file(CREATE_LINK ${runner_from_library} ${PROJECT_BINARY_DIR}/links/joyride-sh SYMBOLIC)
install(TARGETS joyride-sh)
install(FILES ${PROJECT_BINARY_DIR}/links/joyride-sh DESTINATION ${CMAKE_INSTALL_LIBDIR}/joyride)

if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS joyride)
  install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN CMakeLists.txt EXCLUDE)
endif()
