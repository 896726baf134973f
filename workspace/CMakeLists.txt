joyride_layer(workspace joyride_policy Threads::Threads)
