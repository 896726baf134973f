file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzz_targets PUBLIC test_support joyride_search joyride_replay)

if(JOYRIDE_SANITIZER STREQUAL "address")
  add_executable(fuzz EXCLUDE_FROM_ALL)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer -static-libsan)
  target_link_libraries(fuzz PRIVATE fuzz_targets)
endif()
