joyride_layer(runner joyride_workspace)

# It starts once for every command, and loading shared libraries would take longer than all that it does on a hit.
add_executable(joyride-sh main.cpp)
target_link_libraries(joyride-sh PRIVATE joyride_runner)
target_link_options(joyride-sh PRIVATE -static -Wl,--gc-sections)
