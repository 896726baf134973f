joyride_layer(runner joyride_workspace)

# It starts once for every command, and loading shared libraries would take longer than all that it does on a hit. So
# it names the layers' archives and not their targets, which would bring along shared libraries that it never calls.
add_executable(joyride-sh main.cpp)
add_dependencies(joyride-sh joyride_runner)
target_include_directories(joyride-sh PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(joyride-sh PRIVATE joyride_api $<TARGET_FILE:joyride_runner> $<TARGET_FILE:joyride_workspace>
                                         $<TARGET_FILE:joyride_policy> ${JOYRIDE_CRYPTOPP})
if(JOYRIDE_SANITIZER)
  # A sanitizer's runtime needs the dynamic loader.
  target_link_libraries(joyride-sh PRIVATE joyride_runner)
else()
  target_link_options(joyride-sh PRIVATE -static -Wl,--gc-sections)
endif()
if(CMAKE_UNITY_BUILD)
  # Such a build puts code that calls RE2 into the same objects as code that the runner needs.
  find_library(JOYRIDE_STATIC_RE2 libre2.a REQUIRED)
  target_link_libraries(joyride-sh PRIVATE ${JOYRIDE_STATIC_RE2})
endif()
