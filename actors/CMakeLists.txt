joyride_layer(actors joyride_messages)
target_link_libraries(joyride_actors PRIVATE ${JOYRIDE_CAF})

# What hosts link: the public headers, with the engine behind them.
add_library(joyride_engine INTERFACE)
add_library(joyride::joyride ALIAS joyride_engine)
target_link_libraries(joyride_engine INTERFACE joyride_api $<LINK_ONLY:joyride_actors>)
