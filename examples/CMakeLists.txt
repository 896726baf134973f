add_executable(example_host host.cpp)
target_link_libraries(example_host PRIVATE joyride::joyride)
