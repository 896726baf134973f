find_package(Catch2 2 REQUIRED)

# Test code takes far longer to optimise than to run.
add_compile_options(-O0)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
set_source_files_properties(support/catch_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(test_support PUBLIC Catch2::Catch2 joyride_workspace)
target_compile_definitions(test_support PUBLIC CATCH_CONFIG_FAST_COMPILE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BUILD_DIR="${PROJECT_BINARY_DIR}")

# Makes tests/<folder> the program test_<folder>, which links the remaining arguments.
function(joyride_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support ${ARGN})
  add_test(NAME ${folder} COMMAND test_${folder})
  set_tests_properties(${folder} PROPERTIES TIMEOUT 900)
endfunction()

joyride_tests(policy joyride_policy)
joyride_tests(workspace joyride_workspace)
joyride_tests(actors joyride_actors)
joyride_tests(hosts joyride_json)
add_dependencies(test_hosts joyride example_host)
