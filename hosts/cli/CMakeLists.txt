joyride_layer(cli joyride_json joyride_replay joyride_mcp joyride_session CLI11::CLI11)
target_compile_definitions(joyride_cli PUBLIC JOYRIDE_VERSION="${PROJECT_VERSION}")

add_executable(joyride main.cpp)
add_dependencies(joyride joyride-sh)
target_link_libraries(joyride PRIVATE joyride_cli)
# These save a fifth of its start, which counts in a short search.
target_link_options(joyride PRIVATE LINKER:--gc-sections LINKER:-z,pack-relative-relocs)
