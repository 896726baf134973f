find_package(Catch2 2 REQUIRED)

# Test code takes far longer to optimise than to run.
add_compile_options(-O0)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
set_source_files_properties(support/catch_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(test_support PUBLIC Catch2::Catch2 joyride_workspace)
target_compile_definitions(test_support PUBLIC CATCH_CONFIG_FAST_COMPILE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BUILD_DIR="${PROJECT_BINARY_DIR}")

add_custom_target(native_tests)

# Makes tests/<folder> the program test_<folder>, which links the remaining arguments.
function(joyride_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support ${ARGN})
  add_test(NAME ${folder} COMMAND test_${folder})
  set_tests_properties(${folder} PROPERTIES TIMEOUT 900 LABELS native)
  add_dependencies(native_tests test_${folder})
endfunction()

joyride_tests(policy joyride_policy)
joyride_tests(workspace joyride_workspace)
joyride_tests(search joyride_search)
joyride_tests(actors joyride_actors)
add_dependencies(test_actors joyride-sh)
joyride_tests(contract joyride_json ${JOYRIDE_RE2})
joyride_tests(hosts joyride_json)
add_dependencies(test_hosts joyride joyride-sh example_host)

# Each tests/<folder>/<name>.test.js is a node:test program, which can import "joyride".
add_test(NAME npm_package COMMAND ${PROJECT_SOURCE_DIR}/scripts/build-npm ${PROJECT_BINARY_DIR})
set_tests_properties(npm_package PROPERTIES FIXTURES_SETUP dist)
file(GLOB scripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.test.js)
foreach(script ${scripts})
  string(REPLACE .test.js "" name ${script})
  add_test(NAME ${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 120 FIXTURES_REQUIRED dist
                                          ENVIRONMENT JOYRIDE_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()

joyride_tests(stress joyride_engine CLI11::CLI11)
add_dependencies(test_stress joyride-sh)
joyride_tests(faults joyride_engine nlohmann_json::nlohmann_json)
target_sources(test_faults PRIVATE actors/test_host.cpp)
add_dependencies(test_faults joyride joyride-sh)
add_subdirectory(fuzz)
