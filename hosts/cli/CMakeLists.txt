joyride_layer(cli joyride_json joyride_replay CLI11::CLI11)

add_executable(joyride main.cpp)
add_dependencies(joyride joyride-sh)
target_link_libraries(joyride PRIVATE joyride_cli)
target_compile_definitions(joyride PRIVATE JOYRIDE_VERSION="${PROJECT_VERSION}")
