cmake_minimum_required(VERSION 3.25)
project(joyride VERSION 0.1.0 DESCRIPTION "An execution cache for coding-agent hosts" LANGUAGES CXX)

option(JOYRIDE_DEVELOP "Build the tests, examples and benchmarks, with warnings as errors" ${PROJECT_IS_TOP_LEVEL})

include(cmake/settings.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(include)
add_subdirectory(policy)
add_subdirectory(workspace)
add_subdirectory(search)
add_subdirectory(messages)
add_subdirectory(actors)
include(cmake/library.cmake)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(hosts)
  include(cmake/debian.cmake)
endif()
include(cmake/install.cmake)

if(JOYRIDE_DEVELOP)
  enable_testing()
  add_subdirectory(bench/engine)
  add_subdirectory(bench/search)
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
