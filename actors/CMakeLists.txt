joyride_layer(actors joyride_messages)
target_link_libraries(joyride_actors PRIVATE ${JOYRIDE_CAF})

# What our own hosts link: the public headers, with the engine behind them.
add_library(joyride_engine INTERFACE)
target_link_libraries(joyride_engine INTERFACE joyride_api $<LINK_ONLY:joyride_actors>)
