add_executable(bench_search probe.cpp)
target_link_libraries(bench_search PRIVATE joyride_engine)
