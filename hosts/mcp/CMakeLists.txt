joyride_layer(mcp joyride_session)
