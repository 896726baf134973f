joyride_layer(json joyride_engine nlohmann_json::nlohmann_json)
target_link_libraries(joyride_json PRIVATE ${JOYRIDE_CRYPTOPP})
