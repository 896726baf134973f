joyride_layer(session joyride_json)
