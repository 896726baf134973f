file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench_engine ${sources})
target_include_directories(bench_engine PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(bench_engine PRIVATE joyride::joyride)
