# joyride::joyride, which other projects link. It is a shared library so that they need none of our dependencies'
# development files, and so that it can find joyride-sh from its own place.
add_library(joyride_library SHARED $<TARGET_OBJECTS:joyride_actors> $<TARGET_OBJECTS:joyride_policy>)
add_library(joyride::joyride ALIAS joyride_library)
target_link_libraries(joyride_library PUBLIC joyride_api PRIVATE joyride_actors)
add_dependencies(joyride_library joyride-sh)
joyride_exports(joyride_library ${CMAKE_CURRENT_LIST_DIR}/library.exports)
set_target_properties(joyride_library PROPERTIES
  OUTPUT_NAME joyride
  EXPORT_NAME joyride
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
