joyride_layer(replay joyride_json)
target_link_libraries(joyride_replay PRIVATE ${JOYRIDE_RE2})
