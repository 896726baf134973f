add_subdirectory(json)
add_subdirectory(replay)
add_subdirectory(cli)
